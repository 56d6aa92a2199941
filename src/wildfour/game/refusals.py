"""The error code and message for each of the kernel's reasons to reject an action.

The only input is the acting seat's own view, so no message can leak a hidden card.
"""

from typing import assert_never

from wildfour.game.actions import Action
from wildfour.game.cards import CARDS, Card
from wildfour.game.errors import IllegalAction
from wildfour.game.seat_view import SeatView
from wildfour.kernel import legality
from wildfour.kernel.cards import SAME_FACE_MASKS
from wildfour.kernel.illegal_reasons import IllegalReason as Reason
from wildfour.language import _, any_of, joined

_FACES_WITH_ARTICLE = {
    **{number: _("a {number}", number=number) for number in "012345679"},
    "8": _("an 8"),
    "Skip": _("a Skip"),
    "Reverse": _("a Reverse"),
    "Draw Two": _("a Draw Two"),
    "Wild Draw Four": _("a Wild Draw Four"),
}


def explain_illegal_action(view: SeatView, action: Action) -> IllegalAction:
    """Return the error for an `action` that is not in `view.legal`."""
    reason = view.get_illegal_reason(action)
    if reason is None:
        raise ValueError(f"action must be illegal, but {action!r} is legal for seat {view.seat}.")
    return IllegalAction(*_describe_reason(reason, view, action))


def explain_unplayable_card(view: SeatView, card: Card) -> str | None:
    """Return the reason why `card` cannot be played now, or None if it can."""
    if any(action.card == card for action in view.legal):
        return None
    return explain_illegal_action(view, Action(card)).message


def _describe_reason(reason: Reason, view: SeatView, action: Action) -> tuple[str, str]:
    """Return the error code and the message for `reason`."""
    card_label = action.card and action.card.label
    match reason:
        case Reason.MALFORMED:
            return "bad_notation", f"{action.code} is not an action code."
        case Reason.ROUND_OVER:
            return "round_over", _("The round is over.")
        case Reason.NO_CALL_OWED:
            return "no_call_owed", _(
                "Call Uno as you play your second-to-last card, or just after."
            )
        case Reason.CALLS_DISABLED:
            code = "no_call_owed" if action.kind == "uno" else "nobody_to_catch"
            return code, _("At this table nobody has to call Uno, and nobody can be caught.")
        case Reason.CHALLENGES_DISABLED:
            return "no_challenge", _("At this table a Wild Draw Four cannot be challenged.")
        case Reason.CATCH_PARTNER:
            return "partner_catch", _("You cannot catch your own partner.")
        case Reason.CATCH_SELF:
            return "nobody_to_catch", _("You cannot catch yourself: call Uno before someone does.")
        case Reason.NOBODY_TO_CATCH:
            return "nobody_to_catch", _(
                "You can catch only a player who has just failed to call Uno."
            )
        case Reason.NOT_IN_HAND:
            return "not_in_hand", _("You do not hold {card}.", card=card_label)
        case Reason.NEEDS_COLOR:
            return "needs_color", _(
                "A wild needs a colour: play it as in {card}:G.", card=action.card
            )
        case Reason.SWAP_DISABLED:
            return "no_swap", _("A 7 swaps hands only under the seven-zero house rule.")
        case Reason.SWAP_WITH_LAST_CARD:
            return "no_swap", _("A last 7 simply wins: it names no seat.")
        case Reason.NEEDS_SEAT:
            example = next(
                legal_action for legal_action in view.legal if legal_action.card == action.card
            )
            return "needs_seat", _(
                "A 7 swaps hands with another player: name their seat, as in {example}.",
                example=example,
            )
        case Reason.ACTION_FINISH:
            return "action_finish", _(
                "At this table the last card must be a number, not {card}.", card=card_label
            )
        case Reason.BLUFF_FORBIDDEN:
            assert view.color
            return "bluff_forbidden", _(
                "At this table you cannot play a Wild Draw Four while you hold a {color} card.",
                color=view.color.label,
            )
        case Reason.MULTIPLES_DISABLED if action.card and action.card.face == "2":
            draw_two = f"{action.card.color}D"
            return "no_multiple", _(
                "A + after a 2 needs the multiples house rule. A Draw Two is written {card}.",
                card=draw_two,
            )
        case Reason.MULTIPLES_DISABLED:
            return "no_multiple", _(
                "A + after a card needs the multiples house rule: here you play one card in a turn."
            )
        case Reason.MULTIPLE_OF_ACTION_CARD:
            return "no_multiple", _("Only number cards can be played several at a time.")
        case Reason.MULTIPLE_OUT_OF_TURN:
            return "no_multiple", _("You jump in with one card only.")
        case Reason.MULTIPLE_OF_DRAWN_CARD:
            return "no_multiple", _("A card that you have just drawn is played alone.")
        case Reason.MULTIPLE_WITHOUT_SECOND_CARD:
            return "no_multiple", _(
                "You hold no other card with the number of {card}: play it alone.", card=card_label
            )
        case Reason.MULTIPLE_WITH_SWAP:
            return "no_swap", _("Of several 7s, only the last swaps hands.")
        case Reason.MUST_CONTINUE:
            return "must_continue", _(
                "You said that more would follow: play {face}, of any colour.",
                face=_FACES_WITH_ARTICLE[view.top.face],
            )
        case Reason.JUMP_DURING_MULTIPLE:
            return "not_your_turn", _(
                "It is not your turn. Of several cards, you can jump in only on the last."
            )
        case Reason.CHALLENGE_OUT_OF_TURN:
            return "not_your_turn", _(
                "Only the player who faces a Wild Draw Four may challenge it."
            )
        case Reason.OUT_OF_TURN:
            return "not_your_turn", _("It is not your turn.")
        case Reason.JUMP_WITH_WILD:
            return "no_twin", _("It is not your turn, and you cannot jump in with a wild.")
        case Reason.JUMP_WITHOUT_TWIN:
            return "no_twin", _(
                "It is not your turn. To jump in, you need the top card's exact twin."
            )
        case Reason.JUMP_TOO_LATE:
            return "too_late_to_jump", _(
                "You can jump in only just after a card is played, before the next player acts."
            )
        case Reason.MUST_NAME_COLOR:
            return "name_color", _(
                "The first card is a Wild: name its colour, then take your turn."
            )
        case Reason.NO_COLOR_TO_NAME:
            return "no_color_to_name", _(
                "Name a colour together with the wild you play, as in W:G."
            )
        case Reason.NOT_CHALLENGEABLE:
            return "no_challenge", _("Only a Wild Draw Four can be challenged.")
        case Reason.CHALLENGE_AFTER_DEFLECTION:
            return "no_challenge", _("A Wild Draw Four cannot be challenged once it is deflected.")
        case Reason.PENALTY_PENDING:
            return "penalty_owed", _describe_penalty_answers(view)
        case Reason.WILD_FOUR_PENDING:
            return "penalty_owed", _(
                "You face a Wild Draw Four: accept and draw {owed}, or challenge.",
                owed=view.pending,
            )
        case Reason.WILD_FOUR_PENDING_STACKABLE:
            return "penalty_owed", _(
                "You face a Wild Draw Four: accept and draw {owed}, challenge, or stack another.",
                owed=view.pending,
            )
        case Reason.DRAW_TWO_PENDING:
            return "penalty_owed", _(
                "You face a Draw Two: accept and draw {owed}, or stack another Draw Two.",
                owed=view.pending,
            )
        case Reason.DRAW_TWO_PENDING_FOUR_STACKABLE:
            return "penalty_owed", _(
                "You face a Draw Two: accept and draw {owed}, or stack a Draw Two or a Wild "
                "Draw Four.",
                owed=view.pending,
            )
        case Reason.NOTHING_TO_ACCEPT:
            return "no_penalty", _("There is nothing to accept: no penalty is waiting for you.")
        case Reason.NOTHING_TO_CHALLENGE:
            return "no_penalty", _("There is nothing to challenge: no penalty is waiting for you.")
        case Reason.DRAWN_CARD_PLAYABLE:
            return "after_draw", _("After drawing, you may only play the card you drew, or pass.")
        case Reason.DRAWN_CARD_FORCED:
            return "must_play_drawn", _(
                "The card you drew fits, and at this table you must play it."
            )
        case Reason.DRAWN_CARD_UNPLAYABLE:
            return "after_draw", _(
                "You have drawn, and that card does not fit: pass to end your turn."
            )
        case Reason.NO_MATCH:
            assert view.color
            return "no_match", _(
                "{card} does not go on {top}: play a {color} card, {face} or a wild.",
                card=card_label,
                top=view.top.label,
                color=view.color.label,
                face=_FACES_WITH_ARTICLE[view.top.face],
            )
        case Reason.NO_MATCH_ON_WILD:
            assert view.color
            return "no_match", _(
                "{card} does not go on a wild that is {color}: play a {color} card or a wild.",
                card=card_label,
                color=view.color.label,
            )
        case Reason.PASS_WITH_PLAYABLE_CARD:
            return "cannot_pass", _("You cannot pass yet: play a card that fits.")
        case Reason.PASS_BEFORE_DRAW:
            return "cannot_pass", _("You cannot pass yet: draw a card first.")
        case Reason.EMPTY_PILES_MUST_PLAY:
            return "nothing_to_draw", _("No cards are left to draw: play.")
        case Reason.EMPTY_PILES_MUST_PASS:
            return "nothing_to_draw", _("No cards are left to draw: pass.")
        case Reason.DRAW_WITH_PLAYABLE_CARD:
            return "must_play", _("You have a card that fits, and may draw only when nothing does.")
    assert_never(reason)


def _describe_penalty_answers(view: SeatView) -> str:
    """List every answer that the rules allow to the pending penalty, held or not."""
    state = view.public_state
    stackable_cards = _format_card_mask(legality.get_stackable_mask(state))
    sentences = [
        _(
            "You face a penalty: accept and draw {owed}, or stack {cards}.",
            owed=view.pending,
            cards=stackable_cards,
        )
    ]
    if deflecting_mask := legality.get_deflecting_mask(state):
        sentences.append(
            _("To deflect it, play {cards}.", cards=_format_card_mask(deflecting_mask))
        )
    if legality.can_challenge(state):
        sentences.append(_("You may also challenge."))
    return joined(" ", sentences)


def _format_card_mask(card_mask: int) -> str:
    """Return `a Skip or Green Reverse`: a face that `card_mask` has in all colours is one item."""
    labels = (
        card.label if SAME_FACE_MASKS[card.code] & ~card_mask else _FACES_WITH_ARTICLE[card.face]
        for card in CARDS
        if card_mask >> card.code & 1
    )
    return any_of([*dict.fromkeys(labels)])
