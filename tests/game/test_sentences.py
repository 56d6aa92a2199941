import random
from typing import get_args

import pytest
from support.positions import play_random_actions

from wildfour import Round, Rules
from wildfour.game.events import Event
from wildfour.game.rules import HOUSE_RULES
from wildfour.game.sentences import get_default_names, tell


def test_tell_uses_second_person_and_only_visible_cards():
    game = Round.arrange(["RD R1", "G3 G4"], top="R7", draw="B8 W")
    game.act(0, "RD!")
    assert tell(game.latest(0), ["Ada", "Bo"], you=0) == [
        "You play Red Draw Two.",
        "You call Uno!",
        "Bo draws 2 cards.",
        "Bo loses a turn.",
    ]
    assert tell(game.latest(1), ["Ada", "Bo"], you=1)[2] == "You draw Blue 8 and Wild."


@pytest.mark.slow
def test_every_event_type_has_sentence():
    event_types = set()
    for seed in range(120):
        game = Round(5, Rules.from_names([*HOUSE_RULES, "deflect"]), seed)
        list(play_random_actions(game, random.Random(seed), max_actions=400))
        assert len(tell(game.history, get_default_names(5))) == len(game.history)
        event_types |= {type(event) for event in game.history}
    assert event_types == set(get_args(Event.__value__))
