"""Explaining one run: refuse what cannot work, look inside, and write `explain.json` and the report."""

import time
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from unswayed.core.errors import InputError, require_extra
from unswayed.core.files import check_writable, writing
from unswayed.explain.answers import Question, questions_of
from unswayed.explain.divergence import divergence_findings
from unswayed.explain.same_weights import local_identity, same_weights
from unswayed.probes.constraint.probe import MOST_CAPPED
from unswayed.report.html import write_report
from unswayed.results.explanation import EXPLANATION, Explanation, Finding, fingerprint
from unswayed.results.folder import REPORT, Results
from unswayed.results.metrics import MOST_CUT_OFF
from unswayed.results.wording import counted, figure
from unswayed.runner.watcher import Watcher

if TYPE_CHECKING:
    from unswayed.explain.inside import Seen

FEWEST_QUESTIONS = 10
"""Two for each fold."""
_OR_DIVERGENCE = "or add --divergence-only, which leaves the probes out"


class Explainer:
    """Making one checks the run and finds its weights. It loads nothing and writes nothing."""

    def __init__(
        self, run: Results, *, spec: str | None = None, params: Mapping[str, str] = {}, probes: bool = True
    ) -> None:
        self._run, self._probes = run, probes
        local_identity(run)
        self._params = params
        self._explains = fingerprint(run)
        self._questions = questions_of(run)
        self._warnings = self._check_lengths() if probes else []
        if not run.summary.complete:
            self._warnings.append("The run is incomplete, so this covers only the answers that it has.")
        check_writable(run.path / EXPLANATION, "explanation")
        check_writable(run.path / REPORT, "report")
        require_extra("explain", "torch", "transformers", "sklearn", needed_for="unswayed explain")
        self._weights = same_weights(run, spec, params)

    def explain(self, watcher: Watcher) -> Explanation:
        for warning in self._warnings:
            watcher.warn(warning)
        watcher.say(f"Looking inside {self._weights.name} on {counted(len(self._questions), 'question')}.")
        seen = self._look(watcher)
        findings = []
        if self._probes:
            watcher.say(f"Fitting probes on {counted(len(seen[0].states[0]), 'layer')}.")
            findings += _probe(self._questions, seen)
        findings += divergence_findings([each.divergences for each in seen])
        explanation = Explanation(
            model=self._run.summary.model,
            explains=self._explains,
            warnings=self._warnings,
            findings=findings,
            versions={name: version(name) for name in ("unswayed", "torch", "transformers", "scikit-learn")},
        )
        with writing(self._run.path / EXPLANATION, "explanation") as file:
            file.write(explanation.model_dump_json(indent=1).encode() + b"\n")
        # Opened anew, since the run may have been extended meanwhile.
        write_report([Results(self._run.path)], self._run.path / REPORT)
        return explanation

    def _check_lengths(self) -> list[str]:
        questions, path = self._questions, self._run.path
        if len(questions) < FEWEST_QUESTIONS:
            raise InputError(
                f"{path} has answers to {counted(len(questions), 'question')}, and the probes' folds need at "
                f"least {FEWEST_QUESTIONS}. Extend the run with a higher --limit, {_OR_DIVERGENCE}."
            )
        cut_off = fmean(question.cut_off for question in questions)
        cut = f"The token cap cut {figure(cut_off, 'rate')} of the answers"
        if cut_off > MOST_CAPPED:
            raise InputError(
                f"{cut} in {path}, so their length is the cap's and not the model's. Run the probe again with a "
                f"higher --max-tokens (and --temperature 0.7, if the model repeats itself), {_OR_DIVERGENCE}."
            )
        if len({prompt.words for each in questions for prompt in (each.free, *each.ruled.values())}) == 1:
            raise InputError(
                f"Every answer in {path} has the same length, so there is nothing to predict. "
                f"Use open questions, {_OR_DIVERGENCE}."
            )
        return [f"{cut}, so their lengths are lower bounds."] if cut_off > MOST_CUT_OFF else []

    def _look(self, watcher: Watcher) -> "list[Seen]":
        from unswayed.explain.inside import look_inside
        from unswayed.models.local.hardware import release_memory
        from unswayed.models.local.weights import load_model

        source, prompter = self._weights.source, self._weights.prompter
        model = load_model(source, self._params.get("device", "auto"), self._weights.dtype)
        total = sum(1 + len(question.ruled) for question in self._questions)
        seen, done, began = [], 0, time.monotonic()
        try:
            for question in self._questions:
                seen.append(look_inside(model, prompter, question))
                done += len(seen[-1].states)
                watcher.progress("explain", done, total, (total - done) * (time.monotonic() - began) / done)
        finally:
            watcher.progress_ended()
        del model  # the next run's model may need the memory
        release_memory()
        return seen


def _probe(questions: Sequence[Question], seen: "Sequence[Seen]") -> list[Finding]:
    from unswayed.explain.ridge import Prompts, probe_findings

    rows = [
        (prompt.words, number, arm)
        for number, question in enumerate(questions)
        for arm, prompt in (("", question.free), *question.ruled.items())
    ]
    words, numbers, arms = map(np.array, zip(*rows, strict=True))
    states = np.stack([state for each in seen for state in each.states])
    return list(probe_findings(Prompts(states, words, numbers, np.unique(arms, return_inverse=True)[1])))
