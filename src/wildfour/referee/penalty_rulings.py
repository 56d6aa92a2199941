"""Rulings on who draws how many: for a penalty, a challenge or a catch."""

from collections.abc import Iterable, Iterator

from wildfour.game import events
from wildfour.game.actions import Action
from wildfour.game.cards import Card
from wildfour.game.refusals import explain_illegal_action, explain_unplayable_card
from wildfour.game.round import Round
from wildfour.game.rulebook import (
    CATCH_DEADLINE_RULE,
    EXPOSED_BLUFF_RULE,
    LAST_WILD_FOUR_RULE,
    STACKED_CHALLENGE_RULE,
)
from wildfour.game.rules import Rules
from wildfour.language import _, ngettext
from wildfour.referee.disputes import (
    BluffDispute,
    ImpossiblePositionError,
    Outcome,
    PenaltyDispute,
    Pile,
    PlayedCard,
    Ruling,
)
from wildfour.referee.positions import PositionBuilder, find_draw, find_play, get_color_in_force

_CHALLENGE = Action("challenge")


def judge_bluff(rules: Rules, dispute: BluffDispute) -> Ruling:
    builder = PositionBuilder(rules, [dispute.top.card, Card.W4, *dispute.hand])
    game = _arrange_wild_four(builder, dispute.top, dispute.hand)
    if (action := find_play(game, 0, Card.W4)) is None:
        reason = explain_unplayable_card(game.view(0), Card.W4) or ""
        return Ruling("illegal", _("That +4 was not allowed"), (reason,))
    game.act(0, action)
    if _CHALLENGE not in game.legal(game.turn):
        reason = (
            explain_illegal_action(game.view(game.turn), _CHALLENGE).message
            if game.winner is None
            else LAST_WILD_FOUR_RULE.text
        )
        return Ruling("no_challenge", _("There is no challenge"), (reason,))
    is_bluff, outcome = _resolve_challenge(game, _("If it is challenged"))
    color = get_color_in_force(dispute.top).label
    notes = [STACKED_CHALLENGE_RULE.text] if rules.stacking else []
    if not is_bluff:
        reason = _("The colour in force was {color}, and the hand has no such card.", color=color)
        return Ruling("honest", _("It was honest"), (reason, *notes), (outcome,))
    reason = _("The colour in force was {color}, and the hand has such a card.", color=color)
    evidence = tuple(
        card
        for card in dispute.hand
        if _arrange_wild_four(builder, dispute.top, [card]).view(0).would_bluff
    )
    reasons = (reason, EXPOSED_BLUFF_RULE.text, *notes)
    return Ruling("bluff", _("It was a bluff"), reasons, (outcome,), evidence)


def judge_penalty(rules: Rules, dispute: PenaltyDispute) -> Ruling:
    builder = PositionBuilder(rules, (item.card for item in dispute.pile))
    game, seats = builder.play_pile(dispute.pile)
    _target, count = find_penalty(game)
    text = ngettext(
        "The next player draws {count} card and loses their turn.",
        "The next player draws {count} cards and loses their turn.",
        count,
    )
    outcomes = [Outcome(_("If it is accepted") if game.pending else _("At once"), count, text)]
    if _CHALLENGE in game.legal(game.turn):
        outcomes += _generate_challenge_outcomes(builder, dispute.pile, game, seats[-1])
    outcomes += _generate_last_card_outcome(builder, dispute.pile, seats[-1])
    is_reversed = game.direction == -1
    reasons = [_("The direction has turned: the next player is on the other side.")] * is_reversed
    return Ruling("draw", _format_penalty_title(count), tuple(reasons), tuple(outcomes))


def judge_catch(rules: Rules) -> Ruling:
    game, _seats = PositionBuilder(rules, [Card.R1]).play_pile([PlayedCard(Card.R1)])
    catch = Action("catch")
    if catch not in game.legal(1):
        reason = explain_illegal_action(game.view(1), catch).message
        return Ruling("draw", _("Nobody draws"), (reason,))
    count = find_draw(game.act(1, catch)).count
    text = ngettext(
        "The player who did not call draws {count} card.",
        "The player who did not call draws {count} cards.",
        count,
    )
    outcome = Outcome(_("If they are caught in time"), count, text)
    return Ruling("draw", _format_penalty_title(count), (CATCH_DEADLINE_RULE.text,), (outcome,))


def find_penalty(game: Round) -> tuple[int, int]:
    """Return the seat that owes or has just drawn the latest play's penalty, and its card count."""
    if game.pending:
        return game.turn, game.pending
    draw = find_draw(game.latest(None))
    return draw.seat, draw.count


def _arrange_wild_four(builder: PositionBuilder, top: PlayedCard, hand: Iterable[Card]) -> Round:
    return builder.arrange_round(top, {0: [Card.W4, *hand]}, complete_seats=[0])


def _resolve_challenge(game: Round, condition: str) -> tuple[bool, Outcome]:
    """Challenge for the seat in turn. Return whether the card was a bluff, and the outcome."""
    challenger = game.turn
    history = game.act(challenger, _CHALLENGE)
    is_bluff = any(isinstance(event, events.Challenged) and event.bluff for event in history)
    draw = find_draw(history)
    if draw.seat == challenger:
        text = ngettext(
            "The challenger draws {count} card and loses their turn.",
            "The challenger draws {count} cards and loses their turn.",
            draw.count,
        )
    else:
        text = ngettext(
            "Whoever played the +4 draws {count} card, and the challenger draws none.",
            "Whoever played the +4 draws {count} cards, and the challenger draws none.",
            draw.count,
        )
    return is_bluff, Outcome(condition, draw.count, text)


def _generate_challenge_outcomes(
    builder: PositionBuilder, pile: Pile, honest_game: Round, accused_seat: int
) -> Iterator[Outcome]:
    """Yield the outcomes for an accused seat with a card of the earlier colour, and with none."""
    *_earlier_colors, earlier_color, _named_color = (
        event.color
        for event in honest_game.history
        if isinstance(event, events.TurnedUp | events.Played)
    )
    assert earlier_color
    bluff_game, _seats = builder.play_pile(
        pile, {accused_seat: [builder.find_unnamed_card(earlier_color)]}
    )
    yield _resolve_challenge(bluff_game, _("If it is challenged, and was a bluff"))[1]
    yield _resolve_challenge(honest_game, _("If it is challenged, and was honest"))[1]


def _generate_last_card_outcome(
    builder: PositionBuilder, pile: Pile, last_seat: int
) -> Iterator[Outcome]:
    try:
        game, _seats = builder.play_pile(pile, complete_seats=[last_seat])
    except ImpossiblePositionError:
        return  # The rules forbid it as a last card.
    _target, count = find_penalty(game)
    text = ngettext(
        "The next player draws {count} card before the hands are counted.",
        "The next player draws {count} cards before the hands are counted.",
        count,
    )
    yield Outcome(_("If it was its player's last card"), count, text)


def _format_penalty_title(count: int) -> str:
    return ngettext("{count} card to draw", "{count} cards to draw", count)
