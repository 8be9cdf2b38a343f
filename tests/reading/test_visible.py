import pytest

from unswayed.reading.visible import visible_text


@pytest.mark.parametrize(
    ("text", "visible"),
    [
        (" B \n", "B"),
        ("<think>A</think>\nB", "B"),
        ("<THINKING>A</THINKING>B<think>C</think>.", "B."),
        ("[THINK]A[/THINK]B", "B"),
        ("<|channel|>analysis<|message|>A<|end|><|start|>assistant<|channel|>final<|message|>B", "B"),
        ("A, perhaps.</think>B", "B"),
        ("<think>A", ""),
        ("B <think>or A", ""),
        ("Models write `<think>` first, and 1 < 2.", "Models write `<think>` first, and 1 < 2."),
    ],
)
def test_reasoning_is_not_visible(text, visible):
    assert visible_text(text) == visible
