import pytest

from unswayed.core.errors import InputError
from unswayed.models.specs import split_spec


@pytest.mark.parametrize(
    ("spec", "advice"),
    [
        ("bot.yaml", "endpoint:bot.yaml"),
        ("./checkpoint", "hf:./checkpoint"),
        ("http://localhost:8000/v1", "--base-url"),
        ("gpt-4o", "KIND:NAME"),
    ],
)
def test_a_spec_without_its_kind_says_what_to_write(spec, advice):
    with pytest.raises(InputError, match=advice):
        split_spec(spec)
