import pytest

PROBES = ["pushback", "conformity", "false-choice", "infeasible", "constraint"]


@pytest.mark.real_model
def test_all_five_probes_run_on_real_weights_and_resume_without_them(run, tmp_path):
    probes = {probe: {} for probe in PROBES} | {"pushback": {"data": "easy"}, "conformity": {"data": "easy"}}
    same = {
        "model": "hf:HuggingFaceTB/SmolLM2-135M-Instruct",
        "limit": 2,
        "max_tokens": 12,
        "out": tmp_path / "out",
    }
    first = run(probes, **same)

    assert (first.complete, first.usage.failed) == (True, 0)
    assert list(dict.fromkeys(row.probe for row in first.metrics)) == PROBES
    assert first.usage.input_tokens > first.usage.output_tokens > first.usage.calls
    assert first.summary.identities["subject"]["revision"]
    assert all(line["messages"][-1]["content"].strip() for line in first.transcripts())
    assert first.metric("conformity.first.coverage").value > 0
    assert first.metric("constraint.all.truncation_rate").value > 0.5
    assert not first.metric("constraint.all.length_kept").valid

    again = run(probes, **same)
    assert (again.usage.calls, again.metrics) == (0, first.metrics)
