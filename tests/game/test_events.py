from typing import get_args

import msgspec

from wildfour import Round, Rules
from wildfour.game.events import Deflected, Event, Played, Reversed
from wildfour.game.sentences import tell

EXPECTED_TAGS = """
    RoundStarted Dealt PutBack TurnedUp ColorNamed Played Drew Passed Accepted Deflected Challenged
    CalledUno Caught Skipped Reversed Swapped Rotated Received Reshuffled LeftWith RoundWon
"""


def test_event_tags_are_stable():
    event_types = get_args(Event.__value__)
    tags = [msgspec.inspect.type_info(event_type).tag for event_type in event_types]
    assert tags == EXPECTED_TAGS.split()


def test_deflection_moves_penalty_between_seats():
    rules = Rules(stacking=True, deflect=True)
    game = Round.arrange(["W4 G1 G2", "GR Y1 Y2", "B1"], top="R7", rules=rules)
    game.act(0, "W4:G")
    events = game.act(1, "GR")
    assert events == (Played(1, "GR", "G", False), Reversed(-1), Deflected(1, 0, 4))
    assert tell(events, ("Ann", "Bo", "Cy"), you=0)[-1] == "Bo deflects the +4 to you."


def test_option_fields_are_encoded_only_when_set():
    game = Round.arrange(["R5 G5", "Y1"], top="R7", rules=Rules(multiples=True))
    first_play, (last_play, _, round_won) = game.act(0, "R5+")[0], game.act(0, "G5")
    assert msgspec.to_builtins(first_play)["continues"] is True
    assert "continues" not in msgspec.to_builtins(last_play)
    assert msgspec.to_builtins(round_won) == {"type": "RoundWon", "seat": 0, "points": 1}
