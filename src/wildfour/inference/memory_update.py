"""Updates of a viewer's `Memory` from events. `kernel.memory` defines the slots."""

from wildfour.inference.action_log import JUDGED_HONEST, log_action
from wildfour.inference.opponent_stats import count_play, decay_color_stats, reset_round_stats
from wildfour.jit.decorators import entry_point, kernel
from wildfour.kernel import event_buffer
from wildfour.kernel.bitset import count_bits, has_bit, to_int64
from wildfour.kernel.cards import ALL_CARDS, COLOR_MASKS, NO_CARD, WILD_FOUR, is_wild
from wildfour.kernel.event_buffer import EVENT_BYTES, is_hidden, read_event, unpack_event
from wildfour.kernel.legality import get_matching_mask, get_permitted_mask
from wildfour.kernel.memory import Memory, get_slot, get_slot_count, set_slot
from wildfour.kernel.moves import (
    ACCEPT,
    CHALLENGE,
    DRAW,
    NAME_COLOR,
    PASS,
    get_choice,
    get_move,
    get_resulting_color,
    is_play,
)
from wildfour.kernel.multiset import EMPTY, FULL_DECK, add_card, subtract_cards
from wildfour.kernel.rule_options import FOUR_HONEST
from wildfour.kernel.state import NOBODY, Public, State, get_public_state


@kernel
def _exclude_cards(memory: Memory, seat: int, start: int, stop: int, card_mask: int) -> None:
    """Remove `card_mask` from slots `start` to `stop` - 1, except where that would empty one."""
    for index in range(start, stop):
        slot = get_slot(memory, seat, index)
        narrowed_slot = slot & ~card_mask
        set_slot(memory, seat, index, narrowed_slot if narrowed_slot else slot)


@kernel
def _add_slot(memory: Memory, seat: int, card: int) -> None:
    slot = ALL_CARDS if card == NO_CARD else 1 << card
    set_slot(memory, seat, get_slot_count(memory, seat), slot)
    memory.row_sizes[memory.row_indexes[seat]] += 1


@kernel
def _remove_slot(memory: Memory, seat: int, card: int) -> None:
    """Remove the narrowest slot of `seat` that contains `card`."""
    last_index = get_slot_count(memory, seat) - 1
    source_index, min_width = last_index, 64
    # A card played after a draw is the drawn one.
    for index in range(last_index if memory.drawn_count else 0, last_index + 1):
        slot = get_slot(memory, seat, index)
        if has_bit(slot, card) and count_bits(slot) < min_width:
            source_index, min_width = index, count_bits(slot)
    for index in range(source_index, last_index):
        set_slot(memory, seat, index, get_slot(memory, seat, index + 1))
    memory.row_sizes[memory.row_indexes[seat]] = last_index


@kernel
def _observe_top_card(memory: Memory, action: int) -> None:
    card = get_move(action)
    memory.top = card
    memory.color = get_resulting_color(action)
    played_cards = memory.played_held, memory.played_spare
    memory.played_held, memory.played_spare = add_card(played_cards, card)


@kernel
def _observe_wild_four(memory: Memory, seat: int, color: int) -> None:
    """Store that `seat` played a Wild Draw Four on `color`, and kept its current slots."""
    memory.accused, memory.accused_color = seat, color
    memory.accused_size = get_slot_count(memory, seat)


@kernel
def _observe_action(memory: Memory, public_state: Public, seat: int, action: int) -> None:
    hand_size = get_slot_count(memory, seat)
    memory.shown_seat = NOBODY
    if is_play(action) | (action == PASS):
        log_action(memory, seat, action, memory.color)
    if is_play(action):
        _remove_slot(memory, seat, get_move(action))
        if not memory.drawn_count or is_wild(get_move(action)):
            count_play(memory, memory.row_indexes[seat], action, memory.color)
        if get_move(action) == WILD_FOUR:
            _observe_wild_four(memory, seat, memory.color)
            if public_state.wild_four == FOUR_HONEST:
                _exclude_cards(memory, seat, 0, hand_size - 1, COLOR_MASKS[memory.color])
        _observe_top_card(memory, action)
        memory.drawn_count = 0
    elif action in (DRAW, PASS):
        playable_mask = get_matching_mask(memory.top, memory.color)
        playable_mask &= get_permitted_mask(public_state, hand_size)
        if memory.drawn_count:
            if public_state.force_play:
                _exclude_cards(memory, seat, hand_size - 1, hand_size, memory.draw_excluded_mask)
            # Otherwise keeping a playable drawn card is legal, so this pass proves nothing.
            start = hand_size - memory.assumes_no_voluntary_draw
            _exclude_cards(memory, seat, start, hand_size, playable_mask)
        else:
            is_forced = (
                memory.assumes_no_voluntary_draw
                or action == PASS
                or not public_state.draw_by_choice
            )
            memory.draw_excluded_mask = playable_mask * is_forced
            _exclude_cards(memory, seat, 0, hand_size, memory.draw_excluded_mask)
        if action == PASS:
            previous_size = hand_size - memory.drawn_count
            decay_color_stats(memory, memory.row_indexes[seat], previous_size, memory.drawn_count)
        memory.drawn_count = 0
    elif get_move(action) == NAME_COLOR:
        memory.color = get_choice(action)
    elif action in (ACCEPT, CHALLENGE) and memory.top == WILD_FOUR:
        memory.fours_faced[seat] += 1
        memory.fours_challenged[seat] += action == CHALLENGE


@kernel
def _observe_draw(memory: Memory, seat: int, card: int) -> None:
    if memory.drawn_count:  # Drawing continued, so the previous card was not playable.
        hand_size = get_slot_count(memory, seat)
        _exclude_cards(memory, seat, hand_size - 1, hand_size, memory.draw_excluded_mask)
    _add_slot(memory, seat, card)
    memory.drawn_count += 1


@kernel
def _observe_challenge_result(memory: Memory, seat: int, was_bluff: int) -> None:
    memory.fours_judged[seat] += 1
    memory.fours_bluffed[seat] += was_bluff
    log_action(memory, seat, JUDGED_HONEST + was_bluff, memory.accused_color)
    if not was_bluff:
        _exclude_cards(memory, seat, 0, memory.accused_size, COLOR_MASKS[memory.accused_color])


@kernel
def _observe_revealed_card(memory: Memory, seat: int, card: int) -> None:
    """Store `card`, the next card of a hand that is being shown or received."""
    if card != NO_CARD:
        if seat != memory.shown_seat:
            memory.shown_seat, memory.shown_count = seat, 0
        set_slot(memory, seat, memory.shown_count, 1 << card)
        memory.shown_count += 1


@kernel
def _observe_reshuffle(memory: Memory, player_count: int) -> None:
    """Narrow every slot to the unplayed cards: the draw pile was empty, so the hands hold them."""
    unplayed_cards = subtract_cards(FULL_DECK, (memory.played_held, memory.played_spare))
    for seat in range(player_count):
        _exclude_cards(memory, seat, 0, get_slot_count(memory, seat), ~unplayed_cards[0])
    memory.played_held, memory.played_spare = add_card(EMPTY, memory.top)
    memory.reshuffle_count += 1


@kernel
def _exchange_rows(memory: Memory, seat: int, other_seat: int) -> None:
    row_indexes = memory.row_indexes
    row_indexes[seat], row_indexes[other_seat] = row_indexes[other_seat], row_indexes[seat]


@kernel
def _reset_slots(memory: Memory, player_count: int) -> None:
    memory.drawn_count = memory.reshuffle_count = 0
    memory.played_held, memory.played_spare = EMPTY
    for seat in range(player_count):
        memory.row_indexes[seat], memory.row_sizes[seat] = seat, 0
        memory.logged_counts[seat] = 0


@kernel
def observe_event(memory: Memory, public_state: Public, event: int) -> None:
    """Apply the part of `event` that is visible to `memory.seat`. `public_state` may be newer."""
    kind, seat, value = unpack_event(event)
    if is_hidden(kind, seat, memory.seat):
        value = NO_CARD
    if kind in (event_buffer.ACTED, event_buffer.JUMPED):
        _observe_action(memory, public_state, seat, value)
    elif kind == event_buffer.DREW:
        _observe_draw(memory, seat, value)
    elif kind == event_buffer.DEALT:
        _add_slot(memory, seat, value)
    elif kind in (event_buffer.DREW_PENALTY, event_buffer.DREW_CAUGHT):
        decay_color_stats(memory, memory.row_indexes[seat], get_slot_count(memory, seat), 1)
        _add_slot(memory, seat, value)
    elif kind == event_buffer.STARTED:
        _reset_slots(memory, public_state.players)
        reset_round_stats(memory, public_state)
    elif kind == event_buffer.TURNED_UP:
        _observe_top_card(memory, value)
    elif kind == event_buffer.JUDGED:
        _observe_challenge_result(memory, seat, value)
    elif kind in (event_buffer.WAS_SHOWN, event_buffer.RECEIVED, event_buffer.LEFT_WITH):
        owner = memory.accused if kind == event_buffer.WAS_SHOWN else seat
        _observe_revealed_card(memory, owner, value)
    elif kind == event_buffer.SWAPPED:
        _exchange_rows(memory, seat, value)
    elif kind == event_buffer.ROTATED:
        for offset in range(1, public_state.players):
            _exchange_rows(memory, 0, offset if value else public_state.players - offset)
    elif kind == event_buffer.RESHUFFLED:
        _observe_reshuffle(memory, public_state.players)
    elif kind == event_buffer.ACCUSED:
        _observe_wild_four(memory, seat, value)


@kernel
def observe_latest_events(memory: Memory, state: State) -> None:
    """Apply `state.events`: those of the latest action, or of the deal."""
    for index in range(state.event_count):
        observe_event(memory, get_public_state(state), to_int64(state.events[index]))


@entry_point
def observe_history(memory: Memory, public_state: Public, history: bytes) -> None:
    """Apply every event in `history`, which must begin at the start of a round."""
    for index in range(len(history) // EVENT_BYTES):
        observe_event(memory, public_state, read_event(history, index))
