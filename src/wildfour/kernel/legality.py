"""The legal moves of each seat, as masks."""

from wildfour.jit.branch_hints import is_unlikely
from wildfour.jit.decorators import entry_point, kernel
from wildfour.jit.selection import select
from wildfour.kernel.bitset import find_lowest_bit, has_bit
from wildfour.kernel.cards import (
    ALL_CARDS,
    CARD_FACES,
    CARD_KIND_COUNT,
    COLOR_COUNT,
    COLOR_MASKS,
    DRAW_TWOS,
    NUMBERS,
    REVERSES,
    SAME_FACE_MASKS,
    SEVEN,
    SKIPS,
    WILD,
    WILD_FOUR,
    WILDS,
)
from wildfour.kernel.moves import (
    ACCEPT,
    ACTION_CODE_COUNT,
    CATCH,
    CHALLENGE,
    DRAW,
    MULTIPLE_FLAG,
    NAME_COLOR,
    NO_CHOICE,
    PASS,
    PLAY_FLAGS,
    UNO,
    get_choice,
    get_move,
    is_play,
)
from wildfour.kernel.multiset import CardMultiset, count_cards, filter_cards
from wildfour.kernel.partners import get_team_mask
from wildfour.kernel.piles import can_draw
from wildfour.kernel.rule_options import FOUR_CHALLENGE, FOUR_HONEST
from wildfour.kernel.state import (
    DRAWN,
    MAX_PLAYERS,
    MULTIPLE,
    NAMING,
    NOBODY,
    PENALTY,
    TURN,
    Public,
    State,
    get_hand,
)

# A seat's legal mask, swap mask and multiple mask, which determine its legal actions.
type LegalMasks = tuple[int, int, int]


@kernel
def get_matching_mask(top: int, color: int) -> int:
    """Return the cards that match `top` while `color` is in force."""
    return int(COLOR_MASKS[color] | SAME_FACE_MASKS[top] | WILDS)


@kernel
def get_permitted_mask(public_state: Public, hand_size: int) -> int:
    """Return the cards that the options permit playing from a hand of `hand_size` cards."""
    return NUMBERS if public_state.no_action_finish and hand_size == 1 else ALL_CARDS


@kernel
def get_playable_mask(public_state: Public, seat: int) -> int:
    """Return the cards that `seat` could play on its turn if it held them, ignoring `honest`."""
    matching_mask = get_matching_mask(public_state.top, public_state.color)
    return matching_mask & get_permitted_mask(public_state, public_state.sizes[seat])


@kernel
def is_bluff(held_mask: int, color: int) -> bool:
    """Return whether a Wild Draw Four is a bluff: `held_mask` includes the `color` in force."""
    return bool(held_mask & COLOR_MASKS[color])


@kernel
def is_challengeable_bluff(public_state: Public, held_mask: int) -> bool:
    """Return whether a Wild Draw Four played now from `held_mask` would lose a challenge."""
    return is_bluff(held_mask, public_state.color) & (public_state.wild_four == FOUR_CHALLENGE)


@kernel
def remove_forbidden_bluff(public_state: Public, held_mask: int, card_mask: int) -> int:
    """Return `card_mask`, without the Wild Draw Four if `honest` forbids it to `held_mask`."""
    if is_unlikely(public_state.wild_four == FOUR_HONEST):
        return card_mask & ~(is_bluff(held_mask, public_state.color) << WILD_FOUR)
    return card_mask


@kernel
def get_fitting_mask(public_state: Public, seat: int, held_mask: int) -> int:
    """Return the cards of `held_mask`, the hand of `seat`, that fit on an ordinary turn."""
    card_mask = held_mask & get_playable_mask(public_state, seat)
    return remove_forbidden_bluff(public_state, held_mask, card_mask)


@kernel
def can_challenge(public_state: Public) -> bool:
    """Return whether the pending penalty may be challenged."""
    return (public_state.top == WILD_FOUR) & (public_state.wild_four == FOUR_CHALLENGE)


@kernel
def get_stackable_mask(public_state: Public) -> int:
    """Return the cards that can be stacked on the pending penalty."""
    if not public_state.stacking:
        return 0
    if public_state.penalty_card != WILD_FOUR:
        return DRAW_TWOS | public_state.four_on_two << WILD_FOUR
    if public_state.two_on_four:
        return 1 << WILD_FOUR | DRAW_TWOS & int(COLOR_MASKS[public_state.color])
    return 1 << WILD_FOUR


@kernel
def get_deflecting_mask(public_state: Public) -> int:
    """Return the cards that can deflect the pending penalty."""
    if not public_state.deflect:
        return 0
    return (SKIPS | REVERSES) & get_matching_mask(public_state.top, public_state.color)


@kernel
def _get_drawn_move_mask(state: State) -> int:
    held_mask = state.held[state.turn]
    play_mask = (1 << state.drawn) & get_fitting_mask(state, state.turn, held_mask)
    if not (is_unlikely(state.force_play) and play_mask):
        return play_mask | 1 << PASS
    # `force_play` never forces a bluff.
    can_keep = state.drawn == WILD_FOUR and is_challengeable_bluff(state, held_mask)
    return play_mask | can_keep << PASS


@kernel
def _get_penalty_move_mask(state: State) -> int:
    move_mask = 1 << ACCEPT | can_challenge(state) << CHALLENGE
    if not state.stacking:
        return move_mask
    held_mask = state.held[state.turn]
    play_mask = held_mask & (get_stackable_mask(state) | get_deflecting_mask(state))
    play_mask &= get_permitted_mask(state, state.sizes[state.turn])
    return move_mask | remove_forbidden_bluff(state, held_mask, play_mask)


@kernel
def _get_follow_up_move_mask(state: State) -> int:
    """Return the legal moves of the seat in turn, in any phase but TURN."""
    if state.phase == DRAWN:
        return _get_drawn_move_mask(state)
    if state.phase == PENALTY:
        return _get_penalty_move_mask(state)
    if state.phase == MULTIPLE:
        return state.held[state.turn] & int(SAME_FACE_MASKS[state.top])
    return (state.phase == NAMING) << NAME_COLOR


@kernel
def get_turn_move_mask(state: State) -> int:
    """Return the legal moves of the seat in turn, excluding UNO and CATCH."""
    if is_unlikely(state.phase != TURN):
        return _get_follow_up_move_mask(state)
    play_mask = get_fitting_mask(state, state.turn, state.held[state.turn])
    if can_draw(state):
        return play_mask | ((play_mask == 0) | state.draw_by_choice) << DRAW
    return play_mask | (play_mask == 0) << PASS


@kernel
def get_jump_mask(state: State, seat: int) -> int:
    """Return the bit of the top card if `seat` may jump in with its other copy, or else 0."""
    twin_mask = state.held[seat] & state.jump_open << state.top
    return twin_mask & get_permitted_mask(state, state.sizes[seat])


@kernel
def get_catcher_mask(public_state: Public) -> int:
    """Return the seats that may catch `uncalled`: all but its own team, or none."""
    if public_state.uncalled == NOBODY:
        return 0
    return ((1 << public_state.players) - 1) ^ get_team_mask(public_state, public_state.uncalled)


@kernel
def get_legal_mask(state: State, seat: int) -> int:
    """Return the legal moves of `seat`, in turn or out of turn."""
    legal_mask = get_turn_move_mask(state) if seat == state.turn else get_jump_mask(state, seat)
    if state.uncalled != NOBODY:
        legal_mask |= (seat == state.uncalled) << UNO
        legal_mask |= has_bit(get_catcher_mask(state), seat) << CATCH
    return legal_mask


@entry_point
def find_jumper(state: State) -> int:
    """Return the seat that may jump in, or NOBODY. Only one can: a card has one other copy."""
    if not state.jump_open:
        return NOBODY
    # A constant length compiles without branches. An absent seat never hides a lower one.
    holder = MAX_PLAYERS
    for seat in range(MAX_PLAYERS - 1, -1, -1):
        holder = select(has_bit(state.held[seat], state.top), seat, holder)
    if (holder >= state.players) | (holder == state.turn):
        return NOBODY
    return holder if get_jump_mask(state, holder) else NOBODY


@kernel
def get_swap_mask(public_state: Public, seat: int) -> int:
    """Return the seats that a 7 of `seat` may swap with. A last 7 wins without a swap."""
    if public_state.seven_zero and public_state.sizes[seat] > 1:
        return ((1 << public_state.players) - 1) ^ (1 << seat)
    return 0


@kernel
def get_choice_mask(move: int, swap_mask: int) -> int:
    """Return the colours or seats of which `move` must choose one, or 0 if it takes no choice."""
    if move in (WILD, WILD_FOUR, NAME_COLOR):
        return (1 << COLOR_COUNT) - 1
    return swap_mask if move < CARD_KIND_COUNT and CARD_FACES[move] == SEVEN else 0


@kernel
def get_multiple_mask(public_state: Public, seat: int, hand: CardMultiset, legal_mask: int) -> int:
    """Return the cards of `legal_mask` that `seat`, holding `hand`, may play with MULTIPLE_FLAG."""
    if not public_state.multiples or seat != public_state.turn or public_state.phase == DRAWN:
        return 0
    multiple_mask, unchecked_mask = 0, legal_mask & NUMBERS
    while unchecked_mask:
        face_mask = int(SAME_FACE_MASKS[find_lowest_bit(unchecked_mask)])
        if count_cards(filter_cards(hand, face_mask)) > 1:
            multiple_mask |= unchecked_mask & face_mask
        unchecked_mask &= ~face_mask
    return multiple_mask


@entry_point
def get_legal_masks(state: State, seat: int) -> LegalMasks:
    legal_mask = get_legal_mask(state, seat)
    multiple_mask = get_multiple_mask(state, seat, get_hand(state, seat), legal_mask)
    return legal_mask, get_swap_mask(state, seat), multiple_mask


@kernel
def is_well_formed(action: int) -> bool:
    """Return whether `action` is in range, and has PLAY_FLAGS only if it is a play."""
    return 0 <= action < ACTION_CODE_COUNT and (is_play(action) or not action & PLAY_FLAGS)


@kernel
def has_valid_choice(public_state: Public, seat: int, action: int) -> bool:
    """Return whether `action` has a choice that its move allows, or none if it takes none."""
    choice = get_choice(action)
    if action & MULTIPLE_FLAG:  # Only the last 7 of several swaps hands.
        return choice == NO_CHOICE
    choice_mask = get_choice_mask(get_move(action), get_swap_mask(public_state, seat))
    return choice_mask == 0 if choice == NO_CHOICE else has_bit(choice_mask, choice)


@kernel
def is_legal(state: State, seat: int, action: int) -> bool:
    """Return whether `seat`, which must exist, may take `action`, which may be any integer."""
    if not is_well_formed(action):
        return False
    move_mask = get_legal_mask(state, seat)
    if action & MULTIPLE_FLAG:
        move_mask = get_multiple_mask(state, seat, get_hand(state, seat), move_mask)
    return has_bit(move_mask, get_move(action)) and has_valid_choice(state, seat, action)
