"""Winners, score changes and ranks: live, in replays, in `last_match` and after a restore."""

import random

import msgspec
import pytest
from support.option_sets import draw_table
from support.tabletop import TableHarness, deal_arranged

from wildfour import Match
from wildfour.protocol import requests
from wildfour.table.broadcast.replay_frames import build_replay

HANDS = ["R1", "G9 W", "B3", "Y4 Y5"]  # Worth 0 after the first play, 59, 3 and 9 points.


@pytest.mark.parametrize(
    ("rules", "winners", "score_changes", "ranks", "match_ranks"),
    [
        ("", (0,), (71, 0, 0, 0), (1, 4, 2, 3), (1, 2, 2, 2)),
        ("scoring=lowest", (0,), (0, 59, 3, 9), (1, 4, 2, 3), (1, 4, 2, 3)),
        ("scoring=rounds", (0,), (1, 0, 0, 0), (1, 4, 2, 3), (1, 2, 2, 2)),
        ("partners", (0, 2), (68, 0, 68, 0), (1, 2, 1, 2), (1, 2, 1, 2)),
        ("partners scoring=lowest", (0, 2), (0, 68, 0, 68), (1, 2, 1, 2), (1, 2, 1, 2)),
    ],
)
def test_round_result_under_each_scoring(rules, winners, score_changes, ranks, match_ranks):
    _, ann, *_ = deal_arranged(HANDS, rules=rules)
    ann.act("R1")
    result = ann.game.result
    assert (result.winners, result.score_changes) == (winners, score_changes)
    assert (result.ranks, result.match_ranks) == (ranks, match_ranks)
    assert (result.match_winners, result.match_text) == ((), None)
    [summary] = result.rounds
    assert summary.partner == (2 if "partners" in rules else None)
    assert summary.score_changes == (() if rules in ("", "scoring=rounds") else score_changes)


def test_single_round_is_ranked_by_hand_points_in_result_and_last_match():
    _, ann, *_ = deal_arranged(HANDS, target=None)
    ann.act("R1")
    assert ann.game.result.match_ranks == (1, 4, 2, 3)
    ann.request(requests.Rematch)
    assert ann.update.last_match.ranks == (1, 4, 2, 3)


def test_both_partners_win_match():
    _, ann, *_ = deal_arranged(HANDS, rules="partners scoring=rounds", target=1)
    ann.act("R1")
    result = ann.game.result
    assert (result.match_winner, result.match_winners) == (0, (0, 2))
    assert result.match_text == "Ann and Cy win the match."


def test_aborted_match_is_ranked_by_score():
    _, ann, *_ = deal_arranged(HANDS, rules="scoring=lowest")
    ann.act("R1")
    ann.request(requests.Start)
    ann.request(requests.EndMatch)
    last_match = ann.update.last_match
    assert last_match.game.result is None and last_match.ranks == (1, 4, 2, 3)
    assert last_match.game.scoring == "lowest"


def test_official_game_omits_option_fields():
    _, ann, _ = deal_arranged(["R1 R2", "G1"])
    update = msgspec.to_builtins(ann.update, enc_hook=str)
    field_names = {*update, *update["room"], *update["game"], *update["views"][0]["legal"][0]}
    assert not field_names & {"changes", "conflict", "teams", "scoring", "no_calls", "continues"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_protocol_1_client_finishes_match_whose_restores_and_replays_agree(seed):
    """The client plays its first legal action, as examples/client.py does."""
    player_count, rules = draw_table(random.Random(seed))
    target = 2 if rules.scoring == "rounds" else 150
    players = "person" + " easy" * (player_count - 1)
    harness = TableHarness(players, " ".join(rules.names), target, seed=seed).deal()
    ann, results = harness.host, []
    while not (results and results[-1].match_winners):
        if result := ann.game.result:
            results.append(result)
            harness.restart()
            ann.connect()
            assert ann.game.result == result
            ann.request(requests.Ready)
            assert result.match_winners or ann.game.result is None
        elif ann.view.legal and not ann.view.automatic:
            legal_action = ann.view.legal[0]
            response = ann.act(legal_action.action + "!" * legal_action.needs_call)
            assert response in ("ack", "held")
            harness.advance_clock(4 * (response == "held"))
        else:
            harness.advance_clock(2)
        assert not any("failed" in notice for notice in ann.update.notices)
    totals = map(sum, zip(*(result.score_changes for result in results), strict=True))
    assert tuple(totals) == ann.game.scores
    for result in results:
        record = harness.records[result.replay]
        replay = build_replay(record)
        replayed_result = replay.frames[-1].game.result
        assert replayed_result == msgspec.structs.replace(result, replay=None, rounds=())
        assert [item.option for item in replay.differences] == [
            option.name for option, _ in rules.changed_options
        ]
        assert Match.from_record(record).winners == result.match_winners
