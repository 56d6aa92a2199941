"""The guided round for a first-time player: a script, played at a real table on an arranged deal.

The browser receives every update at once and steps through them, so no table is stored.
"""

from functools import cache

from wildfour.game.round import Round
from wildfour.game.rules import Rules
from wildfour.language import _
from wildfour.protocol import requests
from wildfour.protocol.messages import Error, Message, Rulebook, Update, Welcome
from wildfour.protocol.responses import Tutorial, TutorialStep
from wildfour.protocol.settings import TableSettings
from wildfour.table.dependencies import Dependencies
from wildfour.table.state.presence import Connection
from wildfour.table.table import Table

_LEARNER_SEAT, _OPPONENT_SEAT = 0, 1
_OPPONENT_NAME = "Pip"

# An action with an instruction is the learner's. The others are the opponent's.
_SCRIPT: tuple[tuple[str, str | None], ...] = (
    ("R5", _("Get rid of all your cards to win. Match the colour: tap your red 5.")),
    ("R2", None),
    ("B2", _("You can also match the number. Play your blue 2 on the red 2.")),
    ("B9", None),
    ("draw", _("You have no blue card and no 9, so draw a card.")),
    ("B4", _("The new card fits, so you may play it at once. Tap the blue 4.")),
    ("W4:G", None),
    (
        "challenge",
        _(
            "A +4 is a bluff if Pip still has a blue card. Challenge it! If you are right, Pip "
            "draws the 4. If not, you draw 6."
        ),
    ),
    (
        "G6!",
        _("You are about to have one card left. Tap Uno, then your green 6, or you may be caught."),
    ),
    ("B6", None),
    ("Y6", _("Play your last card to win the round.")),
)


@cache
def get_tutorial() -> Tutorial:
    """Play `_SCRIPT`, and return what the learner's device receives at each step."""
    dependencies = Dependencies(clock=lambda: 0.0, seed=0, arrange=_arrange_round)
    table = Table.create(requests.NewTable(settings=TableSettings(target=None)), "-", dependencies)
    learner, opponent = connections = Connection(), Connection()
    table.connect(learner, requests.Hello("-"))
    table.connect(opponent, requests.Hello())
    table.handle_request(opponent, requests.Join(_OPPONENT_NAME))
    table.handle_request(opponent, requests.Agree(table.log.roster.revision))
    table.handle_request(learner, requests.Start())
    setup_messages = _collect_messages(table, learner)
    first_update = update = _find_last(Update, setup_messages)
    steps = []
    for action, instruction in _SCRIPT:
        assert update.game
        seat = _LEARNER_SEAT if instruction else _OPPONENT_SEAT
        table.handle_request(connections[seat], requests.Act(seat, action, update.game.moment))
        update = _find_last(Update, _collect_messages(table, learner))
        steps.append(TutorialStep(action, instruction, update))
    welcome, rulebook = _find_last(Welcome, setup_messages), _find_last(Rulebook, setup_messages)
    return Tutorial(welcome, rulebook, first_update, tuple(steps))


def _arrange_round(_player_count: int, rules: Rules, _round_number: int) -> Round:
    hands = ["R5 B2 G6 Y6", "R2 B9 W4 B6 Y1"]
    return Round.arrange(hands, top="R7", draw="B4", rules=rules, seed=0)


def _collect_messages(table: Table, connection: Connection) -> list[Message]:
    """Flush `table`, and return its messages for `connection`."""
    messages = table.flush().messages
    assert not any(isinstance(message, Error) for _recipient, message in messages), messages
    return [message for recipient, message in messages if recipient is connection]


def _find_last[T](message_type: type[T], messages: list[Message]) -> T:
    return next(message for message in reversed(messages) if isinstance(message, message_type))
