"""Animations of cards that move between the piles and the seats."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.geometry import Offset, Region

from wildfour.game import events
from wildfour.game.cards import Card
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.canvas import Canvas
from wildfour.terminal.full_screen.rendering.cards import draw_card, draw_card_back
from wildfour.terminal.full_screen.rendering.play_area import PlayArea

FRAME_COUNT = 7
PENALTY_FRAME_COUNT = 18  # A deflected penalty moves slowly enough to follow.
FRAME_SECONDS = 1 / 25


class _CardAnimation(NamedTuple):
    """The path of one card. `source` None is the draw pile; `destination` None is the discards."""

    source: int | None
    destination: int | None
    card: Card | None = None
    penalty_count: int = 0  # If positive, a deflected penalty moves instead of a card.

    @property
    def frame_count(self) -> int:
        return PENALTY_FRAME_COUNT if self.penalty_count else FRAME_COUNT


class CardAnimator:
    def __init__(self) -> None:
        self._animations: list[_CardAnimation] = []
        self._frame_index = 0

    def start_animations(self, game_events: Iterable[events.Event | None]) -> bool:
        """Start an animation for each card that `game_events` move. Return whether any started."""
        animations = []
        for event in game_events:
            match event:
                case events.Played(seat, card):
                    animations.append(_CardAnimation(seat, None, card))
                case events.Drew(seat) | events.Dealt(seat):
                    animations.append(_CardAnimation(None, seat))
                case events.Deflected(seat, target, count):
                    animations.append(_CardAnimation(seat, target, penalty_count=count))
                case events.Swapped(seat, other_seat):
                    animations += [
                        _CardAnimation(seat, other_seat),
                        _CardAnimation(other_seat, seat),
                    ]
        if animations:
            self._animations, self._frame_index = animations, 1
        return bool(animations)

    def advance_frame(self) -> bool:
        """Advance one frame, and return whether any animation is still running."""
        self._frame_index += 1
        self._animations = [
            animation for animation in self._animations if self._frame_index < animation.frame_count
        ]
        return bool(self._animations)

    def draw(self, canvas: Canvas, play_area: PlayArea) -> None:
        for animation in self._animations:
            source, destination, card, penalty_count = animation
            start = _get_center(
                play_area.draw_pile if source is None else play_area.seat_panels[source]
            )
            end = _get_center(
                play_area.top_card if destination is None else play_area.seat_panels[destination]
            )
            x, y = start.blend(end, self._frame_index / animation.frame_count)
            card_area = Region(x - 2, y - 1, 5, 3)
            if penalty_count:
                canvas.draw_frame(card_area, palette.ALERT)
                canvas.write_centered(card_area, 1, (f"+{penalty_count}", palette.ALERT))
            elif card:
                draw_card(canvas, card_area, card)
            else:
                draw_card_back(canvas, card_area)


def _get_center(area: Region) -> Offset:
    return Offset(*map(int, area.center))
