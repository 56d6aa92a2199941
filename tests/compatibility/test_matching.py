"""The transcript comparison ignores additions, and nothing else."""

import pytest
from compatibility.matching import find_differences, make_placeholder

EXPECTED = {"seq": 3, "notices": ["a", "b"], "counts": [1, 2], "token": make_placeholder("")}
ACTUAL = EXPECTED | {"token": "random"}


@pytest.mark.parametrize("change", [{"added": 1}, {"notices": ["a", "added", "b"]}, {"seq": 4}])
def test_addition_is_ignored(change):
    assert list(find_differences(EXPECTED, ACTUAL | change)) == []


@pytest.mark.parametrize(
    "change",
    [
        {"seq": 2},
        {"notices": ["a"]},
        {"notices": ["b", "a"]},
        {"counts": [1, 2, 3]},
        {"counts": [True, 2]},
        {"token": None},
    ],
)
def test_changed_value_is_reported(change):
    assert list(find_differences(EXPECTED, ACTUAL | change))


def test_missing_field_is_reported():
    assert list(find_differences({"added": None}, {})) == ["('added',) is missing"]
