"""The translatable sentences for hints and mistakes."""

from collections.abc import Sequence

from wildfour.game.actions import Action
from wildfour.game.sentences import describe_action
from wildfour.kernel.bitset import has_bit
from wildfour.kernel.cards import REVERSES, SKIPS
from wildfour.language import Text, _, joined
from wildfour.review.hints import Hint
from wildfour.review.mistakes import Mistake


def format_hint(hint: Hint, names: Sequence[str]) -> Text:
    sentences = [_format_recommendation(hint, names), hint.reason]
    if moves := [_describe_move(move, names, hint.is_under_penalty) for move in hint.alternatives]:
        sentences.append(_("Next best: {moves}.", moves=joined(" / ", moves)))
    return joined(" ", sentences)


def _format_recommendation(hint: Hint, names: Sequence[str]) -> Text:
    move = _describe_move(hint.action, names, hint.is_under_penalty)
    percent = round(100 * hint.win_probability)
    if hint.has_partner:
        return _(
            "Hint: {move}. Your pair's chance of winning the round is then about {percent}%.",
            move=move,
            percent=percent,
        )
    return _(
        "Hint: {move}. Your chance of winning the round is then about {percent}%.",
        move=move,
        percent=percent,
    )


def format_mistake(mistake: Mistake, names: Sequence[str]) -> Text:
    name, percent = names[mistake.seat], round(100 * mistake.cost)
    if mistake.better_action.call:
        return _(
            "{name} did not call Uno. Calling adds about {percent}% to the chance of winning.",
            name=name,
            percent=percent,
        )
    return _(
        "{name} chose: {played}. Better: {better}, which adds about {percent}% to the chance of "
        "winning.",
        name=name,
        played=_describe_move(mistake.played_action, names, mistake.is_under_penalty),
        better=_describe_move(mistake.better_action, names, mistake.is_under_penalty),
        percent=percent,
    )


def _describe_move(action: Action, names: Sequence[str], is_under_penalty: bool) -> str:
    """Return `describe_action`, or the phrase for a deflection."""
    if is_under_penalty and action.card and has_bit(SKIPS | REVERSES, action.card.code):
        return _("deflect the penalty with {card}", card=action.card.label)
    return describe_action(action, names)
