"""The private information of one seat, which a compiled bot receives with the public state."""

from wildfour.jit.decorators import kernel
from wildfour.jit.structs import define_struct
from wildfour.kernel.memory import Memory
from wildfour.kernel.multiset import FULL_DECK, CardMultiset, remove_card, subtract_cards
from wildfour.kernel.state import Public, State, get_discards, get_hand


@define_struct
class Sight(Memory):
    """A seat's memory, hand and legal moves, and the parameters of its bot."""

    held: int
    spare: int
    options: int  # The mask of its legal moves.
    rng_state: int  # Independent of the deck's generator.
    bluff_setting: int
    challenge_setting: int


@kernel
def own_hand(me: Sight) -> CardMultiset:
    """Return the hand of `me.seat`, including duplicate cards."""
    return me.held, me.spare


@kernel
def update_sight(sight: Sight, state: State, legal_mask: int) -> None:
    """Copy the current hand of `sight.seat`, and its `legal_mask`, into `sight`."""
    sight.held, sight.spare = get_hand(state, sight.seat)
    sight.options = legal_mask


@kernel
def get_unseen_cards(public_state: Public, sight: Sight) -> CardMultiset:
    """Return the cards in the draw pile and the other hands."""
    undiscarded_cards = subtract_cards(FULL_DECK, get_discards(public_state))
    return remove_card(subtract_cards(undiscarded_cards, own_hand(sight)), public_state.top)
