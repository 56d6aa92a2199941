"""Targets, winners and ranks of a match under `scoring` and `partners`."""

import pytest

from wildfour import Match, RecordError, Round, Rules
from wildfour.game import records
from wildfour.game.result_sentences import describe_match_winners
from wildfour.game.rulebook import describe_target
from wildfour.game.sentences import tell

LOWEST, ROUNDS = Rules(scoring="lowest"), Rules(scoring="rounds")
NAMES = ("Ann", "Bo", "Cy", "Di")


def finish_match_round(rules, hands, scores, target):
    """Return a match in which seat 0 has gone out with R1, after starting from `scores`."""
    match = Match(len(hands), rules, target)
    match.rounds[0] = game = Round.arrange(hands, top="R7", rules=rules)
    game.state.target, game.state.scores[: len(hands)] = target or 0, scores
    game.act(0, "R1")
    return match


def test_default_target_depends_on_scoring_and_explicit_target_is_kept():
    assert (Match().target, Match(rules=LOWEST).target, Match(rules=ROUNDS).target) == (500, 500, 3)
    assert (Match(2, ROUNDS, 500).target, Match(2, ROUNDS, None).target) == (500, None)
    assert describe_target(ROUNDS) == "The first to win 3 rounds wins the match."


@pytest.mark.parametrize(
    ("scores", "expected_winners", "expected_ranks"),
    [
        ([40, 10, 49], (), (2, 1, 3)),  # Nobody has reached the target.
        ([40, 10, 50], (1,), (2, 1, 3)),  # The winner is not the seat that went out.
        ([15, 10, 50], (), (1, 1, 3)),  # A tie for lowest.
        ([10, 95, 50], (0,), (1, 2, 2)),
        ([130, 120, 200], (1,), (2, 1, 3)),
    ],
)
def test_lowest_total_wins_once_target_is_reached(scores, expected_winners, expected_ranks):
    match = finish_match_round(LOWEST, ["R1", "Y5", "W"], scores, 100)
    assert (match.winners, match.ranks) == (expected_winners, expected_ranks)
    assert match.winner == next(iter(expected_winners), None)


def test_partners_do_not_tie_with_each_other_under_lowest():
    rules = Rules(scoring="lowest", partners=True)
    match = finish_match_round(rules, ["R1", "Y5", "W", "Y1"], [100, 10, 100, 10], 100)
    assert (match.winners, match.winner, match.ranks) == ((1, 3), 1, (2, 1, 2, 1))


def test_single_round_is_won_by_going_out_under_lowest():
    match = finish_match_round(LOWEST, ["R1", "Y0", "W"], [0, 0, 0], None)
    assert (match.scores, match.winners, match.ranks) == ((0, 0, 50), (0,), (1, 2, 3))


def test_results_are_empty_during_play():
    match = Match(4, Rules(partners=True), seed=1)
    assert (match.winners, match.round.winners, match.round.ranks) == ((), (), ())
    assert match.round.score_changes == match.round.view(0).hand_points == (0, 0, 0, 0)
    assert [match.round.partner(seat) for seat in range(4)] == [2, 3, 0, 1]
    assert Round(4, seed=1).partner(0) is None


def load_with_opening_scores(rules, scores):
    header = records.create_header(len(scores), rules, 100, scores=scores)
    deal_line = Match(len(scores), rules, seed=1).record().splitlines()[1]
    return Match.from_record(records.encode_lines([header]) + deal_line)


def test_record_may_open_past_target_only_with_tie_for_lowest():
    assert load_with_opening_scores(LOWEST, (20, 20, 150)).scores == (20, 20, 150)
    with pytest.raises(RecordError, match="already ended a match to 100"):
        load_with_opening_scores(LOWEST, (20, 21, 150))


def test_record_must_open_with_equal_scores_for_partners():
    with pytest.raises(RecordError, match="Partners share a score"):
        load_with_opening_scores(Rules(partners=True), (20, 0, 0, 0))


@pytest.mark.parametrize(
    ("names", "viewer", "expected"),
    [
        ("partners", None, "Ann and Cy win the round and 6 points."),
        ("partners", 2, "You and Ann win the round and 6 points."),
        ("scoring=rounds", 0, "You win the round."),
        ("scoring=rounds partners", 1, "Ann and Cy win the round."),
        (
            "scoring=lowest",
            1,
            "Ann wins the round. Everyone else adds the points left in their hands.",
        ),
    ],
)
def test_round_result_sentence_follows_options(names, viewer, expected):
    game = Round.arrange(["R1", "Y5", "W", "Y1"], top="R7", rules=Rules.from_names(names.split()))
    assert tell(game.act(0, "R1"), NAMES, viewer)[-1] == expected


def test_match_result_sentence_names_every_winner():
    assert describe_match_winners((1, 3), NAMES) == "Bo and Di win the match."
    assert describe_match_winners((1, 3), NAMES, you=3) == "You and Bo win the match."
    assert describe_match_winners((1,), NAMES, you=1) == "You win the match."
