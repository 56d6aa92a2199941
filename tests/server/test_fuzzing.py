"""Mutation fuzzing. A mutation keeps most of a valid input's structure, to get past the parser."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import fuzzing

pytestmark = pytest.mark.slow

seeded_settings = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
TOKENS = ["R7", "W4:G!", "W", "R7@9", "draw", "catch", "uno", "W4 " * 120, "jump_in", "", "hard"]
json_values = st.recursive(
    st.sampled_from([None, True, -1, 0, 1, 2, 3, 10, 2**31, 2**63, 1e999, *TOKENS])
    | st.text(max_size=30),
    lambda children: st.lists(children, max_size=3),
    max_leaves=3,
)


def walk_json(node):
    """Yield the container and the key of every value under `node`."""
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from walk_json(node[key])


@st.composite
def draw_mutated_json(draw, fuzz_target):
    samples = st.sampled_from(fuzzing.get_seed_corpus()[fuzz_target])
    max_sample_count = 4 if fuzz_target is fuzzing.fuzz_message else 1
    content = b"\n".join(draw(st.lists(samples, min_size=1, max_size=max_sample_count)))
    lines = [json.loads(line) for line in content.splitlines()]
    for _ in range(draw(st.integers(0, 2))):
        if locations := [*walk_json(lines)]:
            node, key = draw(st.sampled_from(locations))
            match draw(st.sampled_from(["replace", "replace", "copy", "delete"])):
                case "replace":
                    node[key] = draw(json_values)
                case "copy":
                    source_node, source_key = draw(st.sampled_from(locations))
                    node[key] = json.loads(json.dumps(source_node[source_key]))
                case "delete":
                    del node[key]
    return "\n".join(map(json.dumps, lines)).encode()


@pytest.mark.parametrize(
    "fuzz_target", [fuzzing.fuzz_message, fuzzing.fuzz_record, fuzzing.fuzz_table]
)
@seeded_settings
@given(data=st.data())
def test_mutated_json_is_rejected_or_preserves_invariants(fuzz_target, data):
    fuzz_target(data.draw(draw_mutated_json(fuzz_target)))


@seeded_settings
@given(
    st.lists(st.sampled_from([*TOKENS, "red", "+", "4", " ", ":", "@", "!"]) | st.text(max_size=3))
)
def test_arbitrary_notation_is_parsed_or_rejected(tokens):
    fuzzing.fuzz_notation("".join(tokens).encode())


@pytest.mark.parametrize(
    "fuzz_target",
    [fuzzing.fuzz_message, fuzzing.fuzz_notation, fuzzing.fuzz_record, fuzzing.fuzz_table],
)
@settings(seeded_settings, max_examples=40)
@given(data=st.data())
def test_mutated_bytes_are_rejected_or_preserve_invariants(fuzz_target, data):
    sample = data.draw(st.sampled_from(fuzzing.get_seed_corpus()[fuzz_target]))
    offset = data.draw(st.integers(0, len(sample)))
    fuzz_target(sample[:offset] + data.draw(st.binary(max_size=4)) + sample[offset + 1 :])
