"""Helpers for tests that inspect a round's hidden state or play random actions."""

from collections import Counter
from functools import reduce

from wildfour import Card, Round
from wildfour.kernel import event_buffer
from wildfour.kernel.multiset import EMPTY, add_card

PRIVATE_EVENT_KINDS = (
    event_buffer.DEALT,
    event_buffer.DREW,
    event_buffer.DREW_PENALTY,
    event_buffer.DREW_CAUGHT,
    event_buffer.WAS_SHOWN,
    event_buffer.RECEIVED,
)
FULL_DECK = Counter({card: 4 if card[0] == "W" else 1 if card[1] == "0" else 2 for card in Card})


def get_draw_pile(game):
    cards = list(Card)
    return [cards[code] for code in game.state.pile[: game.draw_count]]


def count_all_cards(game):
    hand_cards = [card for seat in range(game.players) for card in game.hand(seat)]
    return Counter([*hand_cards, *get_draw_pile(game), *game.discards, game.top])


def take_snapshot(game):
    return bytes(game.state), game.event_log


def choose_random_action(game, rng):
    """Return any legal (seat, action), which covers bluffs, jumps and omitted calls."""
    candidates = [(seat, action) for seat in range(game.players) for action in game.legal(seat)]
    plays = [(seat, action) for seat, action in candidates if action.card]
    # With uniform sampling, a round under `draw_by_choice` would practically never end.
    seat, action = rng.choice(plays if plays and rng.random() < 0.7 else candidates)
    return seat, action.with_call() if rng.random() < 0.5 else action


def play_random_actions(game, rng, max_actions=3000):
    """Yield each (seat, action) just before it is applied."""
    for _ in range(max_actions):
        if game.winner is not None:
            return
        seat, action = choose_random_action(game, rng)
        yield seat, action
        game.act(seat, action)


def shuffle_hidden_cards(game, viewer, rng):
    """Return a copy of `game` with all cards hidden from `viewer` randomized, past ones too."""
    state = game.state.copy()
    other_seats = [seat for seat in range(game.players) if seat != viewer]
    hidden_codes = [card.code for seat in other_seats for card in game.hand(seat)]
    hidden_codes += state.pile[: state.draw_count]
    rng.shuffle(hidden_codes)
    for seat in other_seats:
        hand = [hidden_codes.pop() for _ in range(state.sizes[seat])]
        state.held[seat], state.spare[seat] = multiset = create_multiset(hand)
        if seat == state.turn and hand:
            state.drawn = hand[0]
        if seat == state.accused:
            state.challenge_held, state.challenge_spare = multiset
    state.pile[: state.draw_count] = hidden_codes
    state.rng_state = rng.getrandbits(63)
    event_log = bytearray(game.event_log)
    for offset in range(0, len(event_log), event_buffer.EVENT_BYTES):
        if event_log[offset] in PRIVATE_EVENT_KINDS and event_log[offset + 1] != viewer:
            event_log[offset + 2] = rng.randrange(len(Card))
    return Round.from_state(state, game.rules, event_log, game.view(None).earlier_event_logs)


def create_multiset(card_codes):
    held, spare = reduce(add_card, card_codes, EMPTY)
    return int(held), int(spare)
