import random
from itertools import combinations

from support.groups import build_outcome

from wildfour.groups.matches import build_round, summarize_match
from wildfour.groups.statistics import compute_statistics
from wildfour.protocol.groups import GroupRecord, HeadToHead, Standing

MEMBER_IDS = {member_id: member_id for member_id in range(1, 7)}


def compute_from_outcomes(*outcomes, member_ids=MEMBER_IDS):
    summaries = [
        summarize_match("table", outcome, [build_round(item, None) for item in outcome.rounds])
        for outcome in outcomes
    ]
    return compute_statistics(summaries, member_ids)


def test_standings_count_matches_rounds_and_points_and_omit_bots():
    statistics = compute_from_outcomes(
        build_outcome([1, 2, None], (1, 2, 0), points=30),
        build_outcome([2, 1], (1,), points=5),
        build_outcome([2, 3], (0,), points=7),
    )
    assert statistics.match_count == 3
    assert statistics.standings == (
        Standing(1, 1, matches=2, match_wins=2, win_rate=1, rounds=4, round_wins=2, points=35),
        Standing(2, 2, matches=3, match_wins=1, win_rate=1 / 3, rounds=5, round_wins=2, points=37),
        Standing(3, 3, matches=1, match_wins=0, win_rate=0, rounds=1, round_wins=0, points=0),
    )
    assert statistics.records == (
        GroupRecord("biggest_round", (1, 2), 30),
        GroupRecord("longest_streak", (1,), 2),
    )


def test_partners_both_win_share_a_rank_and_are_not_opponents():
    statistics = compute_from_outcomes(build_outcome([1, 2, 3, 4], (2,), teams=[0, 1, 0, 1]))
    assert [(row.member, row.rank, row.match_wins, row.points) for row in statistics.standings] == [
        (1, 1, 1, 10),
        (3, 1, 1, 10),
        (2, 3, 0, 0),
        (4, 3, 0, 0),
    ]
    pairs = [(pair.member, pair.other, pair.ahead) for pair in statistics.head_to_head]
    assert pairs == [(1, 2, 1), (1, 4, 1), (2, 3, 0), (3, 4, 1)]


def test_match_winner_need_not_win_the_last_round():
    first, second = compute_from_outcomes(build_outcome([1, 2], (1,), ranks=[1, 2])).standings
    assert (first.member, first.match_wins, first.round_wins) == (1, 1, 0)
    assert (second.match_wins, second.round_wins) == (0, 1)


def test_abandoned_match_counts_only_its_rounds_and_breaks_no_streak():
    abandoned = build_outcome([1, 2], (1, 1), status="abandoned")
    statistics = compute_from_outcomes(abandoned)
    assert (statistics.match_count, statistics.head_to_head) == (0, ())
    assert statistics.standings[0] == Standing(2, 1, 0, 0, None, rounds=2, round_wins=2, points=20)
    records = compute_from_outcomes(build_outcome([1, 2]), abandoned, build_outcome([1, 2])).records
    assert GroupRecord("longest_streak", (1,), 2) in records


def test_seat_that_a_stand_in_mostly_played_wins_nothing_and_finishes_last():
    statistics = compute_from_outcomes(build_outcome([1, 2], (0,), stand_ins=[0]))
    assert statistics.standings[0] == Standing(1, 1, 1, 0, 0, rounds=1, round_wins=0, points=0)
    assert statistics.head_to_head == (HeadToHead(1, 2, ahead=0, behind=1, tied=0),)
    assert statistics.records == ()


def test_player_who_left_keeps_own_rounds_and_loses_the_match():
    standing = compute_from_outcomes(build_outcome([1, 2], (0,), left=[0])).standings[0]
    assert standing == Standing(1, 1, 1, 0, 0, rounds=1, round_wins=1, points=10)


def test_merged_ids_are_summed_and_removed_ids_are_omitted():
    outcomes = build_outcome([1, 3]), build_outcome([2, 3])
    (standing,) = compute_from_outcomes(*outcomes, member_ids={1: 1, 2: 1}).standings
    assert (standing.member, standing.match_wins) == (1, 2)


def test_no_match_gives_empty_statistics():
    statistics = compute_from_outcomes()
    assert (statistics.standings, statistics.head_to_head, statistics.records) == ((), (), ())


def test_head_to_head_equals_a_direct_count():
    rng = random.Random(1)
    lineups = [rng.sample([*MEMBER_IDS], rng.randint(2, 5)) for _ in range(200)]
    rankings = [{member_id: rng.randint(1, 3) for member_id in lineup} for lineup in lineups]
    expected = []
    for member_id, other_id in combinations(MEMBER_IDS, 2):
        shared = [ranks for ranks in rankings if member_id in ranks and other_id in ranks]
        leads = [ranks[other_id] - ranks[member_id] for ranks in shared]
        ahead, behind = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
        expected.append(HeadToHead(member_id, other_id, ahead, behind, leads.count(0)))
    outcomes = [build_outcome([*ranks], ranks=[*ranks.values()]) for ranks in rankings]
    assert compute_from_outcomes(*outcomes).head_to_head == tuple(expected)
