"""Classifies the decision that a seat faces, so that no client derives it from legal actions."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from msgspec import UNSET, UnsetType

from wildfour.game.actions import Action
from wildfour.game.cards import Card
from wildfour.game.round import Round
from wildfour.kernel.legality import get_deflecting_mask
from wildfour.language import _
from wildfour.protocol.messages import Prompt, PromptCode

# By whether the seat can stack, deflect and challenge.
_PENALTY_CODES: dict[tuple[bool, bool, bool], PromptCode] = {
    (False, False, False): "accept",
    (False, False, True): "accept_or_challenge",
    (False, True, False): "deflect_or_accept",
    (False, True, True): "deflect_accept_or_challenge",
    (True, False, False): "stack_or_accept",
    (True, False, True): "stack_accept_or_challenge",
    (True, True, False): "stack_deflect_or_accept",
    (True, True, True): "stack_deflect_accept_or_challenge",
}


def is_deflection(game: Round, card: Card) -> bool:
    """Return whether a legal play of `card`, in turn or as a jump, deflects a penalty."""
    return bool(game.pending and get_deflecting_mask(game.state) >> card.code & 1)


def get_prompt(
    game: Round, seat: int, legal_actions: Sequence[Action], playable_cards: Collection[Card]
) -> Prompt | UnsetType:
    """Return the prompt of `seat`, or UNSET if it is not in turn and cannot jump in."""
    code = _classify_decision(game, seat, legal_actions, playable_cards)
    return _build_prompt(code, game.pending, game.top.face) if code else UNSET


def _classify_decision(
    game: Round, seat: int, legal_actions: Sequence[Action], playable_cards: Collection[Card]
) -> PromptCode | None:
    can_play = bool(playable_cards)
    if seat != game.turn:
        return "jump_in" if can_play else None
    match game.phase:
        case "turn" if "draw" in legal_actions:
            return "play_or_draw" if can_play else "draw"
        case "turn":
            return "play" if can_play else "pass"
        case "drawn" if "pass" not in legal_actions:
            return "must_play_drawn"
        case "drawn":
            return "play_drawn" if can_play else "pass_drawn"
        case "multiple":
            return "continue_multiple"
        case "penalty":
            deflections = [is_deflection(game, card) for card in playable_cards]
            can_stack, can_deflect = not all(deflections), any(deflections)
            return _PENALTY_CODES[can_stack, can_deflect, "challenge" in legal_actions]
        case "naming":
            return "name_color"
        case "over":
            return None


@lru_cache(maxsize=1024)
def _build_prompt(code: PromptCode, pending: int, top_face: str) -> Prompt:
    play_text = _("Your turn: tap a bright card")
    texts: dict[PromptCode, str] = {
        # Translators: this and the other prompts look best within 30 letters.
        "name_color": _("Your turn: choose the colour"),
        "play": play_text,
        "play_or_draw": play_text,
        "draw": _("Your turn: draw a card"),
        "pass": _("Nothing to play or draw"),
        "play_drawn": _("Play the new card, or keep it"),
        "pass_drawn": _("No match: your turn passes"),
        "accept": _("Nothing to stack: you take {owed}", owed=pending),
        "stack_or_accept": _("Stack a card, or take {owed}", owed=pending),
        "accept_or_challenge": _("Take {owed} cards, or challenge", owed=pending),
        # Translators: {owed} is a number of cards, never less than 2.
        "stack_accept_or_challenge": _("Stack, take {owed} or challenge", owed=pending),
        "jump_in": _("You can jump in!"),
        "must_play_drawn": _("It fits: play the new card"),
        "continue_multiple": _("Play another {number}", number=top_face),
        "deflect_or_accept": _("Deflect it, or take {owed}", owed=pending),
        "stack_deflect_or_accept": _("Stack, deflect or take {owed}", owed=pending),
        "deflect_accept_or_challenge": _("Deflect, take {owed} or challenge", owed=pending),
        "stack_deflect_accept_or_challenge": _(
            "Stack, deflect, take {owed} or challenge", owed=pending
        ),
    }
    return Prompt(code, texts[code])
