"""Playing several cards of one number, which the table receives one action at a time."""

from collections.abc import Sequence

from wildfour.game.actions import Action
from wildfour.protocol.messages import LegalAction


class PlayQueue:
    """The remaining plays of a multiple. Each is sent once the table has applied the last."""

    def __init__(self) -> None:
        self._plays: list[Action] = []
        self._incomplete_play: Action | None = None

    def start(self, plays: Sequence[Action]) -> Action:
        """Queue all of `plays` but the first, and return the first."""
        first_play, *self._plays = *(play.with_continuation() for play in plays[:-1]), plays[-1]
        self._incomplete_play = None
        return first_play

    def clear(self) -> None:
        self._plays, self._incomplete_play = [], None

    def pop_next(self, legal_actions: Sequence[LegalAction]) -> Action | None:
        """Return the next play to send, or None if there is none or it lacks a swap target."""
        if not self._plays:
            return None
        play = self._plays.pop(0)
        if play.continues:
            return play
        candidates = [
            Action(action.action)
            for action in legal_actions
            if action.card == play.card and not action.continues
        ]
        if len(candidates) == 1:
            return candidates[0].with_call() if play.call else candidates[0]
        if play.without_call() in candidates:
            return play
        bare_play = Action(str(play.card))
        self._incomplete_play = bare_play.with_call() if play.call else bare_play
        return None

    def pop_incomplete(self) -> Action | None:
        """Return, once, the last play if the player still has to choose its swap target."""
        play, self._incomplete_play = self._incomplete_play, None
        return play
