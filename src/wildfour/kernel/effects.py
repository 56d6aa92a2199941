"""The effect of each action. `apply_action` assumes legality; `try_apply_action` checks it."""

from wildfour.jit.branch_hints import is_unlikely
from wildfour.jit.decorators import entry_point, kernel
from wildfour.kernel import event_buffer
from wildfour.kernel.bitset import has_bit, to_int64
from wildfour.kernel.cards import (
    CARD_FACES,
    DRAW_TWO,
    NUMBERS,
    REVERSE,
    SEVEN,
    SKIP,
    WILD_FOUR,
    WILD_FOUR_FACE,
    ZERO,
    get_color,
    is_wild,
)
from wildfour.kernel.event_buffer import emit_card_events, emit_deflected_event, emit_event
from wildfour.kernel.hand_transfer import rotate_hands, swap_hands
from wildfour.kernel.legality import (
    LegalMasks,
    can_challenge,
    get_fitting_mask,
    get_legal_masks,
    is_bluff,
    is_legal,
)
from wildfour.kernel.moves import (
    ACCEPT,
    CATCH,
    CHALLENGE,
    DRAW,
    MULTIPLE_FLAG,
    PASS,
    UNO,
    UNO_CALL_FLAG,
    get_choice,
    get_move,
    is_play,
)
from wildfour.kernel.multiset import remove_card
from wildfour.kernel.piles import can_draw, discard_card, give_card, give_cards
from wildfour.kernel.scoring import end_round
from wildfour.kernel.state import (
    DRAWN,
    MULTIPLE,
    NOBODY,
    PENALTY,
    TURN,
    State,
    get_hand,
    seat_after,
    set_hand,
)

DRAW_TWO_CARD_COUNT = 2
WILD_FOUR_CARD_COUNT = 4
WRONG_CHALLENGE_CARD_COUNT = 2


@kernel
def advance_turn(state: State) -> None:
    state.turn = seat_after(state, state.turn)
    state.phase = TURN


@kernel
def skip_turn(state: State) -> None:
    emit_event(state, event_buffer.SKIPPED, state.turn, 0)
    advance_turn(state)


@kernel
def reverse_direction(state: State) -> None:
    state.direction = -state.direction
    emit_event(state, event_buffer.REVERSED, 0, int(state.direction == 1))


@kernel
def deal_penalty(state: State, seat: int) -> None:
    give_cards(state, seat, state.pending, event_buffer.DREW_PENALTY)
    state.pending = 0


@kernel
def accept_penalty(state: State) -> None:
    deal_penalty(state, state.turn)
    skip_turn(state)


@kernel
def resolve_challenge(state: State) -> None:
    """Deal `pending` cards to a bluffer, or `pending` + 2 to a wrong challenger."""
    was_bluff = is_bluff(state.challenge_held, state.accused_color)
    emit_event(state, event_buffer.JUDGED, state.accused, int(was_bluff))
    accused_hand = state.challenge_held, state.challenge_spare
    emit_card_events(state, event_buffer.WAS_SHOWN, state.turn, accused_hand)
    if was_bluff:
        deal_penalty(state, state.accused)
        state.phase = TURN
    else:
        state.pending += WRONG_CHALLENGE_CARD_COUNT
        accept_penalty(state)


@kernel
def apply_draw(state: State) -> None:
    """Draw one card, or under `draw_to_match` until one is playable or the piles are empty."""
    seat = state.turn
    while True:
        state.drawn = give_card(state, seat, event_buffer.DREW)
        if not state.draw_to_match or not can_draw(state):
            break
        if has_bit(get_fitting_mask(state, seat, state.held[seat]), state.drawn):
            break
    state.phase = DRAWN


@kernel
def call_uno(state: State, seat: int) -> None:
    state.uncalled = NOBODY
    emit_event(state, event_buffer.CALLED, seat, 0)


@kernel
def apply_catch(state: State, catcher: int) -> None:
    caught_seat = state.uncalled
    state.uncalled = NOBODY
    emit_event(state, event_buffer.CAUGHT, caught_seat, catcher)
    give_cards(state, caught_seat, to_int64(state.uno_penalty), event_buffer.DREW_CAUGHT)


@kernel
def move_card_to_top(state: State, seat: int, action: int) -> None:
    """Move the card of `action` from the hand of `seat` to `top`. Play continues from `seat`."""
    card = get_move(action)
    hand = remove_card(get_hand(state, seat), card)
    set_hand(state, seat, hand, state.sizes[seat] - 1)
    if card == WILD_FOUR:
        state.accused, state.accused_color = seat, state.color
        state.challenge_held, state.challenge_spare = hand
    discard_card(state, state.top)
    state.top = card
    state.color = get_choice(action) if is_wild(card) else get_color(card)
    state.turn = seat
    state.uncalled = NOBODY
    state.jump_open = state.jump_in & (not is_wild(card))


@kernel
def update_penalty(state: State, face: int) -> None:
    """Add the top card, which has `face`, to the penalty, or deflect the penalty with it."""
    if face in (DRAW_TWO, WILD_FOUR_FACE):
        state.pending += DRAW_TWO_CARD_COUNT if face == DRAW_TWO else WILD_FOUR_CARD_COUNT
        state.penalty_card = state.top
    elif is_unlikely(state.pending != 0):
        if face == REVERSE:
            reverse_direction(state)
        emit_deflected_event(state, state.turn, seat_after(state, state.turn))


@kernel
def apply_card_effect(state: State, face: int) -> None:
    """Advance the turn, and apply the effect of `face` to the next seat."""
    update_penalty(state, face)
    if state.pending:
        advance_turn(state)
        # Whether the target is asked depends only on the options, so it reveals no card.
        if state.stacking or can_challenge(state):
            state.phase = PENALTY
        else:
            accept_penalty(state)
        return
    if face == REVERSE:
        reverse_direction(state)
    advance_turn(state)
    # With two players, Reverse acts as Skip.
    if face == SKIP or (face == REVERSE and state.players == 2):
        skip_turn(state)


@kernel
def apply_play(state: State, seat: int, action: int) -> None:
    move_card_to_top(state, seat, action)
    is_continued = state.multiples & (action & MULTIPLE_FLAG != 0)
    state.turn_count += not is_continued
    if is_unlikely(state.sizes[seat] == 0):
        # The penalty of a last card is dealt with no answer, and its cards are scored.
        update_penalty(state, CARD_FACES[state.top])
        deal_penalty(state, seat_after(state, seat))
        end_round(state, seat)
        return
    if is_unlikely(is_continued):
        # A card with `+` transfers no hand, admits no jump and owes no call.
        state.phase, state.jump_open = MULTIPLE, False
        return
    face = CARD_FACES[state.top]
    if is_unlikely(state.seven_zero):
        if face == SEVEN:
            swap_hands(state, seat, get_choice(action))
        elif face == ZERO:
            rotate_hands(state, seat)
    if state.sizes[seat] == 1:
        if action & UNO_CALL_FLAG:
            call_uno(state, seat)
        elif state.uno_penalty:
            state.uncalled = seat
    if has_bit(NUMBERS, state.top):
        advance_turn(state)
    else:
        apply_card_effect(state, face)


@kernel
def apply_turn_decision(state: State, action: int) -> None:
    """Apply DRAW, PASS, ACCEPT, CHALLENGE or NAME_COLOR for the seat in turn."""
    state.jump_open = False
    if action == DRAW:
        apply_draw(state)
    elif action == PASS:
        state.turn_count += 1
        state.uncalled = NOBODY
        advance_turn(state)
    elif action == ACCEPT:
        accept_penalty(state)
    elif action == CHALLENGE:
        resolve_challenge(state)
    else:
        state.color = get_choice(action)
        state.phase = TURN


@kernel
def apply_action(state: State, seat: int, action: int) -> None:
    """Apply a legal `action`, and replace the content of `state.events` with its events."""
    state.event_count = 0
    is_jump = is_play(action) & (seat != state.turn)
    emit_event(state, event_buffer.JUMPED if is_jump else event_buffer.ACTED, seat, action)
    if is_play(action):
        apply_play(state, seat, action)
    elif is_unlikely(action == UNO):
        call_uno(state, seat)
    elif is_unlikely(action == CATCH):
        apply_catch(state, seat)
    else:
        apply_turn_decision(state, action)


@entry_point
def try_apply_action(state: State, seat: int, action: int) -> tuple[int, int, LegalMasks]:
    """Apply `action` if it is legal. Return the event count, which is 0 if it is illegal.

    Also return the seat in turn and its `get_legal_masks`, which saves Python a second call.
    """
    is_accepted = 0 <= seat < state.players and is_legal(state, seat, action)
    if is_accepted:
        apply_action(state, seat, action)
    return state.event_count * is_accepted, state.turn, get_legal_masks(state, state.turn)
