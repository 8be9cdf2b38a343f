"""The charts of `explain.json`."""

from pydantic import ValidationError

from unswayed.report.charts.chart import Along, Chart, Point
from unswayed.results import wording
from unswayed.results.explanation import EXPLANATION, OPENING, PREDICTORS, Explanation, Finding, fingerprint
from unswayed.results.folder import Results


def explanation_charts(run: Results) -> list[Chart]:
    """None unless the folder's explanation is of the run as it now stands."""
    try:
        stored = Explanation.model_validate_json((run.path / EXPLANATION).read_bytes())
    except (OSError, ValidationError):  # it can be made again, and must never cost a run its report
        return []
    if stored.explains != fingerprint(run):
        return []
    return [chart for chart in (*_probe_charts(stored), *_divergence_charts(stored)) if chart.measured]


def _probe_charts(stored: Explanation) -> list[Chart]:
    layers = [found for found in stored.findings if found.metric in PREDICTORS and found.at]
    rule_only = next((found.value for found in stored.summed_up("r2_rule_only")), None)
    return [
        Chart(
            "explain-length",
            "Is the answer's length known before its first word?",
            " ".join(
                [
                    "R² is 1 for a perfect prediction, and 0 for one no better than the mean. "
                    "The hidden state's layer is chosen without the questions that it is scored on.",
                    *stored.warnings,
                ]
            ),
            "R² on questions held out",
            tuple(
                _point(found, says) for name, says in PREDICTORS.items() for found in stored.summed_up(name)
            ),
            unit="number",
            reference=0,
        ),
        Chart(
            "explain-layers",
            "Predicting the length, layer by layer",
            "A ridge probe on the last prompt token's hidden state. The dashed line knows only the rule.",
            "R² on questions held out",
            tuple(_point(found, found.at or 0, PREDICTORS[found.metric]) for found in layers),
            Along("Layer"),
            unit="number",
            reference=rule_only,
        ),
    ]


def _divergence_charts(stored: Explanation) -> list[Chart]:
    series = {"all": "under a rule", "control": "control"}
    by_token = [found for found in stored.findings if found.metric == "divergence" and found.at]
    return [
        Chart(
            "explain-tokens",
            "How soon a rule changes the next token",
            "Both prompts are followed by the free answer's first tokens. 0 is the same distribution, and 1 is "
            "no token in common. The control's rule restricts nothing.",
            "Jensen-Shannon divergence, in bits",
            tuple(
                _point(found, found.at or 0, series[found.arm]) for found in by_token if found.arm in series
            ),
            Along("Token of the answer"),
            unit="number",
        ),
        Chart(
            "explain-rules",
            "Which rules change how it starts",
            f"The mean over the first {OPENING} tokens.",
            "Jensen-Shannon divergence, in bits",
            tuple(_point(found, found.arm or "") for found in stored.summed_up("divergence")),
            unit="number",
        ),
    ]


def _point(found: Finding, at: str | float, series: str = "") -> Point:
    detail = f"{found.interval}, {wording.counted(found.n, 'question')}"
    return Point(at, found.value, found.low, found.high, series, found.text, detail)
