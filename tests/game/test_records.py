import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.positions import play_random_actions

from wildfour import Match, RecordError, Rules
from wildfour.game.records import MAX_RECORD_BYTES

VERSION_1_PATH = Path(__file__).parent / "cases" / "match-v1.jsonl"
RECORD_TEXT = VERSION_1_PATH.read_text(encoding="utf-8")
RECORD_LINES = [json.loads(line) for line in RECORD_TEXT.splitlines()]
FIRST_DRAW_INDEX = next(
    index for index, line in enumerate(RECORD_LINES) if line.get("action") == "draw"
)
FIRST_RESULT_INDEX = next(index for index, line in enumerate(RECORD_LINES) if "winner" in line)


def encode_with_changes(index, lines=RECORD_LINES, **changes):
    lines = [*lines[:index], lines[index] | changes, *lines[index + 1 :]]
    return "\n".join(map(json.dumps, lines))


def test_version_1_record_round_trips():
    match = Match.load(VERSION_1_PATH)
    assert match.names == ("Zoë", "李雷", "Ada")
    assert list(match.scores) == RECORD_LINES[-1]["scores"]
    assert match.winner == RECORD_LINES[-1]["winner"]
    assert match.record() == RECORD_TEXT


def test_single_round_record_round_trips():
    match = Match.load(VERSION_1_PATH)
    second_round_match = Match.from_record(match.record(2))
    assert (second_round_match.round_number, second_round_match.scores) == (
        2,
        match.rounds[1].scores,
    )
    assert second_round_match.record() == match.record(2)


@pytest.mark.parametrize("seed", [None, 7])
def test_loaded_match_continues_identically(seed, tmp_path):
    match = Match(10, Rules(draw_to_match=True), seed=seed)
    list(play_random_actions(match.round, random.Random(1), max_actions=25))
    match.save(tmp_path / "game.jsonl")
    loaded_match = Match.load(tmp_path / "game.jsonl")
    for seat, action in play_random_actions(match.round, random.Random(2)):
        loaded_match.round.act(seat, action)
    assert loaded_match.record() == match.record()
    assert [file.name for file in tmp_path.iterdir()] == ["game.jsonl"]


def test_replay_is_independent_of_seed():
    match = Match(3, seed=1)
    list(play_random_actions(match.round, random.Random(1)))
    reseeded_match = Match.from_record(match.record().replace('"seed":1', '"seed":2'))
    assert reseeded_match.round.history == match.round.history


def test_record_without_seed_or_secret_can_be_continued():
    match = Match.from_record(Match(3, seed=1).record().replace(',"seed":1', ""))
    list(play_random_actions(match.round, random.Random(1)))
    assert Match.from_record(match.record()).round.history == match.round.history


@pytest.mark.parametrize(
    "reformat",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n \n" + text.replace("\n", "  \n\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.rstrip(),
        lambda text: text.replace('"draw"', '" Draw "').replace('"turned":"R', '"turned":"r'),
    ],
)
def test_whitespace_bom_and_case_are_normalized(reformat, tmp_path):
    (tmp_path / "game.jsonl").write_bytes(reformat(RECORD_TEXT).encode())
    assert Match.load(tmp_path / "game.jsonl").record() == RECORD_TEXT


LINES_WITHOUT_SECRETS = [
    {key: value for key, value in line.items() if key not in ("secret", "hash")}
    for line in RECORD_LINES
]
OTHER_CARD = "B5" if RECORD_LINES[FIRST_DRAW_INDEX]["drew"] != "B5" else "B6"


@pytest.mark.parametrize(
    ("text", "line_number", "pattern"),
    [
        ("", 1, "ends before any cards"),
        ("hello", 1, "damaged"),
        ("[" * 9000, 1, "damaged"),
        ('{"format":' + "[" * 9000, 1, "damaged"),
        ("x" * 10_001, 1, "at most 10,000 characters"),
        (RECORD_TEXT[:-20], len(RECORD_LINES), "damaged"),
        (RECORD_TEXT + RECORD_TEXT, len(RECORD_LINES) + 1, "starts another"),
        (RECORD_TEXT.split("\n", 1)[1], 1, "starts with a header"),
        (encode_with_changes(0, version=2, future_field=1), 1, "format version 2"),
        (encode_with_changes(0, players=11), 1, "players must be from 2 to 10"),
        (encode_with_changes(0, rules=["four_on_two"]), 1, "needs stacking"),
        (encode_with_changes(0, scores=[0, 0, 10**20]), 1, "A score must be"),
        (encode_with_changes(1, dealer=3), 2, "dealer must be"),
        (encode_with_changes(1, hash="00"), 2, "does not match the hash"),
        (encode_with_changes(1, secret="zz"), 2, "64 hexadecimal"),
        (
            encode_with_changes(1, secret="ab" * 32, hash=None),
            2,
            "not the ones that the round's secret gives",
        ),
        (encode_with_changes(1, LINES_WITHOUT_SECRETS, hands=["R0 " * 7] * 3), 2, "not a deal"),
        (encode_with_changes(1, LINES_WITHOUT_SECRETS, turned="W4 " * 200), 2, "not a deal"),
        (encode_with_changes(2, seat=7), 3, "no seat 7"),
        (encode_with_changes(2, action="catch"), 3, "You can catch only"),
        (encode_with_changes(2, colour="R"), 3, "unknown field"),
        (encode_with_changes(FIRST_DRAW_INDEX, drew=""), FIRST_DRAW_INDEX + 1, "the line names 0"),
        (
            encode_with_changes(FIRST_DRAW_INDEX, drew=OTHER_CARD),
            FIRST_DRAW_INDEX + 1,
            "secret gives",
        ),
        (
            encode_with_changes(FIRST_RESULT_INDEX, points=1),
            FIRST_RESULT_INDEX + 1,
            "result is wrong",
        ),
        (
            encode_with_changes(FIRST_RESULT_INDEX + 1, round=3),
            FIRST_RESULT_INDEX + 2,
            "Round 2 comes next",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_invalid_record_error_has_line_number(text, line_number, pattern):
    with pytest.raises(RecordError, match=pattern) as error_info:
        Match.from_record(text)
    assert error_info.value.line == line_number


def test_draw_of_card_outside_pile_is_rejected():
    hands = ["R0 R1 R1 R2 R2 R3 R3", "G0 G1 G1 G2 G2 G3 G3"]
    lines = [
        {"format": "wildfour", "version": 1, "players": 2, "rules": [], "target": 500},
        {"round": 1, "dealer": 1, "hands": hands, "turned": "B9"},
        {"seat": 0, "action": "draw", "drew": "B8"},
    ]
    assert "B8" in Match.from_record(encode_with_changes(2, lines)).round.hand(0)
    with pytest.raises(RecordError, match="Line 3: Green 0 is not in the draw pile"):
        Match.from_record(encode_with_changes(2, lines, drew="G0"))


def test_non_utf8_and_oversized_files_are_rejected(tmp_path):
    file = tmp_path / "game.jsonl"
    file.write_bytes(RECORD_TEXT.encode("utf-16"))
    with pytest.raises(RecordError, match="not UTF-8"):
        Match.load(file)
    file.write_bytes(b" " * (MAX_RECORD_BYTES + 1))
    with pytest.raises(RecordError, match="at most 32 MB"):
        Match.load(file)


def test_newer_record_is_rejected_and_unchanged(tmp_path):
    path = tmp_path / "game.jsonl"
    content = encode_with_changes(0, version=2, rules=["future_option"], future_field=1).encode()
    path.write_bytes(content)
    with pytest.raises(RecordError, match=r"Line 1: .* format version 2, .* A newer Wildfour"):
        Match.load(path)
    assert path.read_bytes() == content


def test_save_follows_symbolic_link(tmp_path):
    link_path, target_path = tmp_path / "link.jsonl", tmp_path / "game.jsonl"
    link_path.symlink_to(target_path)
    Match.load(VERSION_1_PATH).save(link_path)
    assert target_path.read_text(encoding="utf-8") == RECORD_TEXT


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.integers(0, 1500), st.integers(0, 9), st.text('0123456789-RGW4 ",:[]{}\n\x1b', max_size=4)
)
def test_mutated_record_is_rejected_or_valid(offset, deleted_length, replacement):
    text = encode_with_changes(0, LINES_WITHOUT_SECRETS[:30])
    try:
        match = Match.from_record(text[:offset] + replacement + text[offset + deleted_length :])
    except RecordError as error:
        assert str(error).isprintable()
    else:
        assert Match.from_record(match.record()).round.history == match.round.history
