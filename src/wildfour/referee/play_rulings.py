"""Rulings on whether a card may be played. The kernel decides, and this module words the result."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildfour.game import events
from wildfour.game.actions import Action
from wildfour.game.cards import Card
from wildfour.game.refusals import explain_illegal_action, explain_unplayable_card
from wildfour.game.round import Round
from wildfour.game.rulebook import DRAWN_CARD_RULE, HONESTY_RULE, REVERSE_RULE, describe_option
from wildfour.game.rules import Rules
from wildfour.kernel.cards import DRAW_TWOS, WILD_FOUR
from wildfour.language import _, ngettext
from wildfour.referee.disputes import ImpossiblePositionError, PlayDispute, Ruling
from wildfour.referee.penalty_rulings import find_penalty
from wildfour.referee.positions import PositionBuilder, find_play, get_color_in_force

_JUMPER_SEAT = 5  # Not in turn after any card of seat 0.
_DRAW = Action("draw")
_PENALTY_CARD_MASK = DRAW_TWOS | 1 << WILD_FOUR


def judge_play(rules: Rules, dispute: PlayDispute) -> Ruling:
    if dispute.is_last and dispute.hand:
        raise ImpossiblePositionError(_("It cannot be the last card while the hand has others."))
    if dispute.is_last and dispute.situation in ("drawn", "after_draw"):
        raise ImpossiblePositionError(_("After a draw, a hand has at least two cards."))
    named_cards = [*(item.card for item in dispute.pile), dispute.card, *dispute.hand]
    builder = PositionBuilder(rules, named_cards)
    match dispute.situation:
        case "turn":
            return _judge_turn(builder, dispute)
        case "penalty":
            return _judge_penalty_answer(builder, dispute)
        case "jump":
            return _judge_jump(builder, dispute)
        case "drawn":
            return _judge_drawn_card(builder, dispute)
        case "after_draw":
            return _judge_card_after_draw(builder, dispute)


def _arrange_turn(builder: PositionBuilder, dispute: PlayDispute, *draw: Card) -> Round:
    return builder.arrange_round(
        dispute.pile[-1],
        {0: [dispute.card, *dispute.hand]},
        complete_seats=_list_complete_seats(dispute, 0),
        draw=draw,
    )


def _list_complete_seats(dispute: PlayDispute, seat: int) -> list[int]:
    return [seat] if dispute.is_last or dispute.hand else []


def _judge_turn(builder: PositionBuilder, dispute: PlayDispute) -> Ruling:
    ruling = _judge_card(_arrange_turn(builder, dispute), 0, dispute.card)
    if ruling.verdict == "illegal" or not _PENALTY_CARD_MASK >> dispute.pile[-1].card.code & 1:
        return ruling
    caveat = _("Only once the penalty has been drawn. If you face it, choose “On a +2 or +4”.")
    return replace(ruling, reasons=(caveat, *ruling.reasons))


def _judge_penalty_answer(builder: PositionBuilder, dispute: PlayDispute) -> Ruling:
    seat, count = find_penalty(builder.play_pile(dispute.pile)[0])
    game, _seats = builder.play_pile(
        dispute.pile, {seat: [dispute.card, *dispute.hand]}, _list_complete_seats(dispute, seat)
    )
    if game.pending:
        return _judge_card(game, seat, dispute.card)
    reasons = [
        ngettext(
            "There is no answer to it: you draw {count} card at once, and lose your turn.",
            "There is no answer to it: you draw {count} cards at once, and lose your turn.",
            count,
        )
    ]
    if find_play(game, seat, dispute.card):
        reasons.append(_("Once you have drawn, you may still jump in with it."))
    return _create_refusal(*reasons)


def _judge_jump(builder: PositionBuilder, dispute: PlayDispute) -> Ruling:
    game, _seats = builder.play_pile(
        dispute.pile[-1:],
        {_JUMPER_SEAT: [dispute.card, *dispute.hand]},
        _list_complete_seats(dispute, _JUMPER_SEAT),
    )
    # A 0 may have passed the hand on.
    seat = next(
        seat for seat in range(_JUMPER_SEAT, game.players) if dispute.card in game.hand(seat)
    )
    return _judge_card(game, seat, dispute.card)


def _judge_drawn_card(builder: PositionBuilder, dispute: PlayDispute) -> Ruling:
    game = builder.arrange_round(
        dispute.pile[-1],
        {0: dispute.hand},
        complete_seats=_list_complete_seats(dispute, 0),
        draw=[dispute.card],
    )
    if _DRAW not in game.legal(0):
        raise ImpossiblePositionError(explain_illegal_action(game.view(0), _DRAW).message)
    size_before = game.counts[0]
    game.act(0, _DRAW)
    if game.counts[0] > size_before + 1:
        next_step = _("Keep drawing until a card fits.")
    elif find_play(game, 0, dispute.card):
        can_keep = "pass" in game.legal(0)
        choice = _("You may also keep it, and pass.") if can_keep else _("You must play it.")
        return _judge_card(game, 0, dispute.card, choice)
    else:
        next_step = _("Keep it. Your turn is over.")
    # After a draw the kernel reports only that the card does not fit. In turn it reports why.
    reason = explain_unplayable_card(_arrange_turn(builder, dispute).view(0), dispute.card)
    return _create_refusal(reason or "", next_step)


def _judge_card_after_draw(builder: PositionBuilder, dispute: PlayDispute) -> Ruling:
    # A card of the colour in force ends a draw to match.
    drawn_card = builder.find_unnamed_card(get_color_in_force(dispute.pile[-1]), dispute.card)
    game = _arrange_turn(builder, dispute, drawn_card)
    if _DRAW not in game.legal(0):
        return _create_refusal(
            explain_illegal_action(game.view(0), _DRAW).message, DRAWN_CARD_RULE.text
        )
    game.act(0, _DRAW)
    if find_play(game, 0, dispute.card):
        return _judge_card(game, 0, dispute.card)
    return _create_refusal(DRAWN_CARD_RULE.text)


def _create_refusal(*reasons: str) -> Ruling:
    return Ruling("illegal", _("No, it may not be played"), reasons)


def _judge_card(game: Round, seat: int, card: Card, *notes: str) -> Ruling:
    view = game.view(seat)
    if (action := find_play(game, seat, card)) is None:
        reasons = [explain_unplayable_card(view, card) or ""]
        if seat != game.turn and not game.rules.jump_in:
            reasons = [describe_option(game.rules, "jump_in").text]
        return _create_refusal(*reasons)
    reasons = [_explain_legal_card(game, seat, card), *notes]
    game.act(seat, action)
    reasons += _describe_effects(game, seat)
    if card == Card.W4 and game.winner is None:
        can_challenge = "challenge" in game.legal(game.turn)
        reasons[0] = (
            HONESTY_RULE if can_challenge else describe_option(game.rules, "wild_four")
        ).text
        if view.would_bluff:
            return Ruling("risky", _("Yes, but it is a bluff"), tuple(reasons))
    return Ruling("legal", _("Yes, it may be played"), tuple(reasons))


def _explain_legal_card(game: Round, seat: int, card: Card) -> str:
    if seat != game.turn:
        return _("It is the top card's twin: jump in before the player in turn acts.")
    if game.pending:
        return _("At this table it answers the penalty, and you draw nothing.")
    if card.color is None:
        return _("A wild goes on any colour.")
    if card.color == game.color:
        return _("It has the colour in force: {color}.", color=card.color.label)
    return _("It has the same number or symbol as {top}.", top=game.top.label)


def _describe_effects(game: Round, seat: int) -> Iterator[str]:
    """Describe the events of the latest play, which `seat` made."""
    for event in game.latest(seat):
        match event:
            case events.Drew(count=count):
                yield ngettext(
                    "The next player draws {count} card.",
                    "The next player draws {count} cards.",
                    count,
                )
            case events.Skipped():
                yield _("The next player loses their turn.")
            case events.Reversed():
                yield (
                    _("The penalty goes back the other way.") if game.pending else REVERSE_RULE.text
                )
            case events.Swapped():
                yield _("You swap hands with a player of your choice.")
            case events.Rotated():
                yield _("Every hand moves one seat in the direction of play.")
            case events.RoundWon():
                yield _("You go out, and win the round.")
    if game.pending:
        yield ngettext(
            "The next player faces {count} card.",
            "The next player faces {count} cards.",
            game.pending,
        )
