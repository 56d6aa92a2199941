"""A view that is rebuilt from a seat's updates equals the one that the table holds."""

import random

import pytest
from msgspec.structs import replace
from support.option_sets import draw_table
from support.tabletop import TableHarness

from wildfour import Round, Rules, bots
from wildfour.game import events
from wildfour.game.cards import Card, Color
from wildfour.game.event_decoding import decode_event_log
from wildfour.game.event_encoding import encode_events
from wildfour.kernel.sight import Sight
from wildfour.protocol import requests
from wildfour.protocol.messages import Update
from wildfour.table.broadcast import broadcaster
from wildfour.terminal.bot.history_check import is_complete_history
from wildfour.terminal.bot.view_builder import ViewBuilder

pytestmark = pytest.mark.slow

ATTRIBUTES = ("seat", "rules", "public_bytes", "hand", "legal_masks", "history", "earlier_rounds")


def read_memory(view):
    sight = Sight(assumes_no_voluntary_draw=True)
    view.populate_sight(sight, include_history=True)
    sight.shown_seat = sight.shown_count = 0  # They only track the event in progress.
    return bytes(sight)


def generate_positions(harness, rng, action_count):
    """Make random moves, in and out of turn, and yield after each one while a round is in play."""
    for _ in range(action_count):
        if harness.table.log.stage == "round_over":
            harness.host.request(requests.Start)
        if harness.table.log.stage != "playing":
            return
        yield
        device = rng.choice([device for device in harness.people if device.view.legal])
        device.act(rng.choice(device.view.legal).action + rng.choice(["", "!"]))
        harness.advance_clock(rng.choice([0, 4, 4]))


class UpdateReader:
    def __init__(self, device):
        self.device, self.builder, self.read_count = device, ViewBuilder(), 0

    def build_view(self):
        for _, message in self.device.received[self.read_count :]:
            if isinstance(message, Update):
                self.builder.add_update(message)
        self.read_count = len(self.device.received)
        return self.builder.build_view()


@pytest.mark.parametrize("seed", range(12))
def test_rebuilt_view_equals_view_of_the_table(seed):
    rng = random.Random(seed)
    player_count, rules = draw_table(rng)
    harness = TableHarness("person " * player_count, " ".join(rules.names), target=50, seed=seed)
    harness.deal()
    reader, position_count = UpdateReader(rng.choice(harness.people)), 0
    for _ in generate_positions(harness, rng, 250):
        actual, expected = reader.build_view(), harness.round.view(reader.device.seat)
        for name in ATTRIBUTES:
            assert getattr(actual, name) == getattr(expected, name), name
        assert read_memory(actual) == read_memory(expected)
        position_count += 1
    assert position_count > 5


def test_view_after_truncated_history_is_playable(monkeypatch):
    monkeypatch.setattr(broadcaster, "MAX_SEGMENTS_PER_UPDATE", 5)
    harness = TableHarness(target=None)
    harness.deal()
    for _ in generate_positions(harness, random.Random(1), 20):
        pass
    device = harness.people[harness.round.turn]
    device.disconnect()
    device.received.clear()
    device.connect()
    view = UpdateReader(device).build_view()
    assert (view.hand, view.legal) == (
        harness.round.hand(view.seat),
        harness.round.legal(view.seat),
    )
    assert view.sample(1).counts == harness.round.counts
    assert bots.make("expert", 1).choose(view) in view.legal


@pytest.mark.parametrize("changes", [{"turn": 7}, {"counts": (7, 200)}, {"counts": (3, 3)}])
def test_impossible_position_is_rejected(changes):
    harness, builder = TableHarness(), ViewBuilder()
    harness.deal()
    builder.add_update(replace(harness.host.update, game=replace(harness.host.game, **changes)))
    with pytest.raises(ValueError, match="cannot occur"):
        builder.build_view()


@pytest.mark.parametrize(
    "extra_events",
    [
        [events.Passed(5)],
        [events.RoundStarted(0)],
        [events.Received(0, 500, None)],
        [events.Drew(0, 1, None, "turn")],
        [events.Received(0, 7, (Card("R1"),) * 7)] * 16,
        [events.Drew(0, 1, (), "turn"), events.Played(0, Card("R1"), Color("R"), False)],
    ],
)
def test_inconsistent_history_is_detected(extra_events):
    view = Round(seed=1).view(0)
    assert is_complete_history(view.history, view.counts)
    assert not is_complete_history([*view.history, *extra_events], view.counts)


@pytest.mark.parametrize(
    "rules", [Rules(draw_to_match=True), Rules(partners=True, scoring="lowest")]
)
def test_encoding_inverts_decoding_of_finished_rounds(rules):
    for seed in range(10):
        game = Round(10, rules, seed)
        bots.play_round(game, [bots.make("random", seed)] * 10)
        for history in (game.history, game.view(1).history):
            assert decode_event_log(encode_events(history)) == history
