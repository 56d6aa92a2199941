"""The end of a round and of a match: scores, winners and ranks."""

from collections.abc import Sequence

from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import count_bits, find_lowest_bit, has_bit, to_int64
from wildfour.kernel.event_buffer import LEFT_WITH, SCORED, WON, emit_card_events, emit_event
from wildfour.kernel.multiset import sum_points
from wildfour.kernel.partners import get_partner, get_team_mask
from wildfour.kernel.rule_options import SCORING_LOWEST, SCORING_ROUNDS, SCORING_WINNER
from wildfour.kernel.state import NOBODY, OVER, Public, State, get_hand


@kernel
def get_team_hand_points(public_state: Public, seat: int) -> int:
    """Return the points left in the hands of `seat` and its partner. The round must be over."""
    points, partner = to_int64(public_state.hand_points[seat]), get_partner(public_state, seat)
    return points if partner == NOBODY else points + public_state.hand_points[partner]


@kernel
def get_score_change(public_state: Public, seat: int) -> int:
    """Return what the round added to the score of `seat`. The round must be over."""
    if has_bit(get_team_mask(public_state, public_state.winner), seat):
        return public_state.points
    return get_team_hand_points(public_state, seat) if public_state.scoring == SCORING_LOWEST else 0


@kernel
def _reveal_hands(state: State) -> int:
    """Emit every remaining card, fill `hand_points`, and return their sum."""
    total_points = 0
    for seat in range(state.players):
        hand = get_hand(state, seat)
        emit_card_events(state, LEFT_WITH, seat, hand)
        points = sum_points(hand)
        state.hand_points[seat] = points
        total_points += points
    return total_points


@kernel
def apply_scoring_options(state: State) -> None:
    """Correct `points`, which holds the sum of all hands, then update and emit the scores."""
    if state.scoring == SCORING_WINNER:
        state.points -= get_team_hand_points(state, state.winner)
    else:
        state.points = int(state.scoring == SCORING_ROUNDS)
    for seat in range(state.players):
        state.scores[seat] += get_score_change(state, seat)
    emit_event(state, WON, state.winner, state.points)
    emit_event(state, SCORED, get_partner(state, state.winner) + 1, to_int64(state.scoring))


@kernel
def end_round(state: State, winner: int) -> None:
    """Score the remaining hands, after `winner` has gone out."""
    state.winner, state.points = winner, _reveal_hands(state)
    if state.partners or state.scoring != SCORING_WINNER:
        apply_scoring_options(state)
    else:
        state.scores[winner] += state.points
        emit_event(state, WON, winner, state.points)
    state.phase = OVER
    state.jump_open = False


@kernel
def get_round_sort_key(public_state: Public, seat: int) -> int:
    """Order a finished round: the team that went out first, then the others by points left."""
    if has_bit(get_team_mask(public_state, public_state.winner), seat):
        return -1
    return get_team_hand_points(public_state, seat)


@kernel
def get_match_sort_key(public_state: Public, seat: int) -> int:
    """Order the teams by score, best first. A match of a single round has that round's order."""
    if not public_state.target and public_state.phase == OVER:
        return get_round_sort_key(public_state, seat)
    score = public_state.scores[seat]
    return score if public_state.scoring == SCORING_LOWEST else -score


@kernel
def get_rank(public_state: Public, sort_keys: Sequence[int], seat: int) -> int:
    """Return the rank of `seat`, from 1. Partners share a rank, as do tied teams: 1, 2, 2, 4."""
    better_seat_count = 0
    for sort_key in sort_keys:
        better_seat_count += sort_key < sort_keys[seat]
    return 1 + better_seat_count // count_bits(get_team_mask(public_state, seat))


@kernel
def get_leader_mask(public_state: Public) -> int:
    """Return the seats of rank 1 in the match. They share the win if it ends before `target`."""
    leader_mask, best_key = 0, get_match_sort_key(public_state, 0)
    for seat in range(public_state.players):
        sort_key = get_match_sort_key(public_state, seat)
        if sort_key < best_key:
            leader_mask, best_key = 0, sort_key
        leader_mask |= (sort_key == best_key) << seat
    return leader_mask


@kernel
def find_winner_by_score(public_state: Public) -> int:
    """Return the first seat of the team that `scores` make the winner at `target`, or NOBODY."""
    is_target_reached = False
    for seat in range(public_state.players):
        is_target_reached |= public_state.scores[seat] >= public_state.target
    leader_mask = get_leader_mask(public_state)
    leader = find_lowest_bit(leader_mask)
    is_tied = count_bits(leader_mask) > count_bits(get_team_mask(public_state, leader))
    return leader if is_target_reached and not is_tied else NOBODY


@kernel
def get_match_winner(public_state: Public) -> int:
    """Return the first seat of the team that has won the match, or NOBODY."""
    if public_state.phase != OVER:
        return NOBODY
    if public_state.target:
        return find_winner_by_score(public_state)
    # A single round is won by going out, even if another hand is also worth 0 points.
    return find_lowest_bit(get_team_mask(public_state, public_state.winner))


@kernel
def get_next_dealer(public_state: Public) -> int:
    """Return the seat that is clockwise from `dealer`."""
    return (public_state.dealer + 1) % public_state.players
