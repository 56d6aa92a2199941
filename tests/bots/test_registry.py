import pytest

from wildfour import bots


@pytest.mark.parametrize(
    ("spec", "expected_message"),
    [
        ("clever", "no bot 'clever'"),
        ("casual:bluff=no", "no option 'bluff'"),
        ("expert:bluff=maybe", "yes, no or always"),
        ("master:rollouts=-1", "rollouts"),
        ("master:rollouts=many", "a whole number, not 'many'"),
    ],
)
def test_invalid_spec_error_names_cause(spec, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        bots.make(spec)
