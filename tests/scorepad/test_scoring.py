import random

import pytest
from support.pads import NAMES, LocalPad

from wildfour import Match, Rules
from wildfour.scorepad import scoresheet

HANDS = {2: "7 7 skip +4", 3: 30, 4: "wild 0"}


@pytest.mark.parametrize("partners", [False, True])
@pytest.mark.parametrize(
    ("scoring", "target"), [("winner", 250), ("lowest", 150), ("rounds", 2), ("lowest", None)]
)
def test_totals_dealers_and_winners_equal_those_of_a_played_match(scoring, target, partners):
    rules, rng = Rules(scoring=scoring, partners=partners), random.Random(0)
    match = Match(4, rules, target=target, seed=3)
    host = LocalPad(rules=rules.names, target=target).host
    host.request("set_dealer", player=match.round.dealer + 1)
    while True:
        game = match.round
        assert host.update["dealer"] == game.dealer + 1
        while game.winner is None:
            game.act(game.turn, rng.choice(game.legal(game.turn)))
        losers = [seat for seat in range(4) if seat != game.winner]
        hands = {seat + 1: " ".join(game.hand(seat)) for seat in losers}
        assert host.add_round(game.winner + 1, hands) == "stored"
        assert tuple(host.totals) == match.scores and not host.rounds[-1]["questions"]
        assert tuple(host.list_values("rank")) == match.ranks
        assert host.update["winners"] == [seat + 1 for seat in match.winners]
        if match.winners:
            break
        match.deal()
    assert host.update["stage"] == "finished" and host.add_round(1, HANDS) == "match_over"


@pytest.mark.parametrize(
    ("rules", "expected_hands", "expected_totals"),
    [
        ([], [2, 3, 4], [164, 0, 0, 0]),
        (["scoring=lowest"], [2, 3, 4], [0, 84, 30, 50]),
        (["scoring=rounds"], [], [1, 0, 0, 0]),
        (["partners"], [2, 4], [134, 0, 134, 0]),
        (["partners", "scoring=lowest"], [2, 4], [0, 134, 0, 134]),
    ],
)
def test_only_hands_that_score_are_required(rules, expected_hands, expected_totals):
    host = LocalPad(rules=rules).host
    assert host.list_values("hands_to_count")[0] == expected_hands
    assert bool(host.messages["keypad"]["reminder"]) == bool(expected_hands)
    if expected_hands:
        assert host.add_round(1, {2: 5}) == "missing_hand"
    host.add_round(1, {player: HANDS[player] for player in expected_hands})
    assert host.totals == expected_totals


def test_tie_for_lowest_continues_the_match():
    host = LocalPad(NAMES[:3], ["scoring=lowest"], target=100).host
    host.add_round(1, {2: 0, 3: 120})
    assert host.update["stage"] == "scoring" and host.list_values("to_target") == [100, 100, 0]
    host.add_round(2, {1: 1, 3: 1})
    assert host.update["result_text"] == "Ben wins the match."


@pytest.mark.parametrize(
    ("deck", "hands", "expected_points", "expected_question"),
    [
        ("modern", {2: "shuffle blank", 3: "4x +4"}, 280, None),
        ("classic", {2: "shuffle", 3: 1}, 41, "1 × Special wild, but the deck has 0"),
        ("modern", {2: "5x +4", 3: 1}, 251, "5 × Wild Draw Four, but the deck has 4"),
        ("classic", {2: "+4 +4 +4", 3: "+4 +4"}, 250, "5 × Wild Draw Four"),
        ("classic", {2: "r7 r7", 3: "red 7"}, 21, "3 × Red 7, but the deck has 2"),
        ("classic", {2: "r0 b0 0", 3: "0 0"}, 0, "5 × 0, but the deck has 4"),
        ("classic", {2: 1000, 3: 241}, 1241, "the whole deck is worth 1240"),
        ("classic", {2: "", 3: 5}, 5, "Ben has no cards"),
        ("classic", {2: "wild +4", 3: 5}, 105, "“wild +4” was counted as 100 points"),
    ],
)
def test_doubtful_hands_are_counted_and_questioned(deck, hands, expected_points, expected_question):
    host = LocalPad(NAMES[:3], deck=deck).host
    assert host.add_round(1, hands) == "stored" and host.totals[0] == expected_points
    questions = host.rounds[0]["questions"]
    assert [expected_question in question for question in questions] == [True] * bool(
        expected_question
    )
    host.request("confirm_round", round=host.rounds[0]["id"])
    assert not host.rounds[0]["questions"] and host.totals[0] == expected_points


def test_preview_stores_nothing_and_invalid_hands_name_their_player():
    pad = LocalPad()
    entry_count, hand = len(pad.entries), {"player": 2, "cards": ["S"], "points": 11, "text": "7"}
    pad.host.request("preview_round", winner=1, hands=[hand])
    assert pad.host.last_message["text"] == "Ann wins the round and 38 points."
    assert pad.host.add_round(1, HANDS | {3: "7 skp"}) == "bad_hand"
    assert pad.host.last_message["message"].startswith("Cy’s hand: “skp” is not a card.")
    assert pad.host.add_round(1, HANDS | {1: 5}) == "bad_hand"
    assert pad.host.add_round(1, HANDS | {2: "9999 1"}) == "bad_hand"
    assert pad.host.request("preview_round", winner=1, hands=[hand, hand]) == "bad_hand"
    assert pad.host.add_round(9, HANDS) == "no_such_player"
    assert len(pad.entries) == entry_count


def test_totals_winner_and_dealer_follow_correction_undo_and_restore():
    host = LocalPad(NAMES[:3], target=100).host
    host.request("set_dealer", player=3)
    for winner, hands in [(1, {2: 10, 3: 10}), (2, {1: 30, 3: 10}), (2, {1: 60, 3: 0})]:
        host.add_round(winner, hands)
    assert (host.update["winners"], host.update["dealer"]) == ([2], None)

    host.correct_round(0, 3, {1: 90, 2: 10})
    assert (host.totals, host.update["winners"]) == ([0, 0, 100], [3])
    assert [pad_round["counted"] for pad_round in host.rounds] == [True, False, False]

    host.correct_round(0, 3, {1: 9, 2: 10})
    host.request("undo_round", round=host.rounds[1]["id"])
    assert (host.totals, host.update["stage"]) == ([0, 60, 19], "scoring")
    assert [*(pad_round["dealer"] for pad_round in host.rounds), host.update["dealer"]] == [3, 1, 2]

    host.request("undo_round", round=host.update["last_undone"], undone=False)
    assert (host.totals, host.update["winners"]) == ([0, 100, 19], [2])
    host.request("configure", settings={"target": 200})
    assert (host.update["stage"], host.update["dealer"]) == ("scoring", 3)
    assert host.request("configure", settings={"rules": ["scoring=lowest"]}) == "bad_settings"


def test_match_ended_early_is_shared_by_the_leaders():
    host = LocalPad(NAMES[:3], ["scoring=rounds"]).host
    assert host.request("finish") == "wrong_stage"
    host.add_round(1)
    host.add_round(3)
    host.request("finish")
    assert host.update["winners"] == [1, 3] and host.update["finished_early"]
    host.request("finish", finished=False)
    assert host.update["stage"] == "scoring"


def test_new_round_scores_and_sends_one_round(monkeypatch):
    host = LocalPad(target=100_000).host
    for _ in range(30):
        host.add_round(1, HANDS)
    calls, score_round = [], scoresheet.score_round
    monkeypatch.setattr(
        scoresheet, "score_round", lambda *args: calls.append(0) or score_round(*args)
    )
    host.request("set_dealer", player=2)
    host.request("add_players", names=["Eve"])
    host.add_round(1, HANDS | {5: 1})
    assert (len(calls), len(host.update["rounds"]), len(host.rounds)) == (1, 1, 31)


def test_round_without_hands_is_not_restored_under_a_scoring_that_needs_them():
    host = LocalPad(rules=["scoring=rounds"]).host
    host.add_round(1)
    host.request("undo_round", round=host.rounds[0]["id"])
    host.request("configure", settings={"rules": []})
    assert (
        host.request("undo_round", round=host.update["last_undone"], undone=False) == "missing_hand"
    )
