"""Input of one move: the cursor, the selected card, and the prompts before it is played.

No action is sent until the last prompt is answered, so a selection can always be cancelled.
"""

from functools import partial

from wildfour.game.actions import Action
from wildfour.game.cards import Card
from wildfour.language import any_of
from wildfour.language.local import _, ngettext, translate
from wildfour.protocol.messages import GameSnapshot, LegalAction, PromptCode
from wildfour.protocol.requests import AskHint
from wildfour.terminal.client import MOVE_KEYS, Client
from wildfour.terminal.full_screen.pages.page import PagePrompt
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.buttons import Button
from wildfour.terminal.full_screen.rendering.cards import get_short_name


class MoveInput:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.cursor: int | None = None
        self.selected_card: Card | None = None  # Set while a prompt about it is open.
        self._is_bluff_confirmed = False
        self._is_last_card = False  # The player has chosen to add no card to `selected_card`.
        self._last_cards: tuple[list[Card], list[Card]] = ([], [])

    def sync_cursor(self) -> None:
        """Move the cursor to a playable card whenever the hand or its playable cards change."""
        client = self.client
        hand, playable_cards = client.hand, client.playable_cards
        if self.selected_card not in playable_cards:
            self.cancel_selection()
        if play := client.play_queue.pop_incomplete():
            self.selected_card, self._is_last_card = play.card, True
        if (hand, playable_cards) != self._last_cards:
            self._last_cards = hand, playable_cards
            self.cursor = (
                hand.index(self.selected_card or playable_cards[0]) if playable_cards else None
            )

    def move_cursor(self, offset: int) -> None:
        if hand := self.client.hand:
            self.cancel_selection()
            index = min(offset, 0) if self.cursor is None else self.cursor + offset
            self.cursor = index % len(hand)

    def move_cursor_to_playable(self, offset: int) -> None:
        """Move the cursor to the next playable card in the direction of `offset`."""
        hand, playable_cards = self.client.hand, self.client.playable_cards
        for _card in hand:
            self.move_cursor(offset)
            if not playable_cards or hand[self.cursor or 0] in playable_cards:
                break

    def select_card(self, index: int) -> str | None:
        """Select the card at `index` of the hand. Return the reason if it is unplayable."""
        hand_card = self.client.view.hand[index]
        self.cancel_selection()
        self.cursor = index
        if hand_card.why_not is None:
            self.selected_card = hand_card.card
            if not self.client.get_followers(hand_card.card):
                self._play_as_last_card()
        return hand_card.why_not

    def cancel_selection(self) -> None:
        self.selected_card = None
        self._is_bluff_confirmed = self._is_last_card = False

    @property
    def swap_buttons(self) -> dict[int, Button]:
        """A numbered button for each seat with which the selected 7 can swap hands."""
        card = self.selected_card if self._is_last_card else None
        plays = self.client.get_plays(card) if card else []
        own_seat, player_count = self.client.view.seat or 0, len(self.client.room.seats)
        return {
            play.target: Button(
                str((play.target - own_seat) % player_count),
                _("Swap"),
                partial(self._send_play, play),
            )
            for play in plays
            if play.target is not None
        }

    def get_prompt(self) -> PagePrompt:
        return (
            self._get_card_prompt(self.selected_card)
            if self.selected_card
            else self._get_turn_prompt()
        )

    def _play_as_last_card(self) -> None:
        """Send the selected card, unless its color or its swap target is still to be chosen."""
        assert self.selected_card
        self._is_last_card = True
        plays = self.client.get_plays(self.selected_card)
        if len(plays) == 1:
            self._send_play(plays[0])
        else:
            self.client.begin_jump()

    def _send_play(self, legal_action: LegalAction) -> None:
        self.client.send_action(legal_action.action)
        self.cancel_selection()

    def _get_card_prompt(self, card: Card) -> PagePrompt:
        back_button = Button("Esc", _("Back"), self.cancel_selection)
        if not self._is_last_card:
            text, buttons = self._get_multiple_prompt(card)
            return PagePrompt(text, [*buttons, *self._get_uno_buttons(), back_button])
        warning = self.client.get_bluff_warning(card)
        if warning and not self._is_bluff_confirmed:
            return PagePrompt(
                warning, [Button("Enter", _("Bluff anyway"), self._confirm_bluff), back_button]
            )
        if self.swap_buttons:
            text = _("Swap hands with whom? Click a player, or press the number on their plate.")
            if not self.client.is_call_armed and (
                names := self.client.get_swap_names_needing_call()
            ):
                advice = _("With {names}, press U first to call Uno.", names=any_of(names))
                text = f"{text} {advice}"
            return PagePrompt(text, [*self._get_uno_buttons(), back_button])
        color_buttons = self._get_color_buttons(self.client.get_plays(card))
        return PagePrompt(
            _("Which colour for your {card}?", card=card.label),
            [*color_buttons, *self._get_uno_buttons(), back_button],
        )

    def _get_multiple_prompt(self, card: Card) -> PagePrompt:
        """Offer `card` with all its followers, alone, or with followers chosen one at a time."""
        client, followers = self.client, self.client.get_followers(card)
        card_count, last_cards = len(followers) + 1, list(dict.fromkeys(followers))
        if len(last_cards) == 1:
            text = _(
                "Play {number} cards, ending on {card}?", number=card_count, card=followers[0].label
            )
            play_all = partial(self._send_multiple, card, followers[0])
            buttons = [Button("Enter", _("Play all"), play_all, palette.HIGHLIGHT)]
        else:
            text = _("To play all {number} cards, choose the colour to end on.", number=card_count)
            buttons = [
                Button(
                    str(last_card.color),
                    get_short_name(last_card),
                    partial(self._send_multiple, card, last_card),
                    palette.CARD_STYLES[last_card.color],
                )
                for last_card in last_cards
            ]
        buttons.append(Button("1", _("Just one"), self._play_as_last_card))
        if len(followers) > 1:
            buttons.append(Button("+", _("Some"), partial(self._send_continuing_play, card)))
        if len(client.hand) == card_count + 1 and client.can_arm_call and not client.is_call_armed:
            text = " ".join((text, _("Press U first, to call Uno with your card.")))
        return PagePrompt(text, buttons)

    def _send_multiple(self, first_card: Card, last_card: Card) -> None:
        middle_cards = list(self.client.get_followers(first_card))
        middle_cards.remove(last_card)
        self.client.send_multiple([Action(card) for card in (first_card, *middle_cards, last_card)])
        self.cancel_selection()

    def _send_continuing_play(self, card: Card) -> None:
        self.client.send_multiple([Action(card).with_continuation()])
        self.cancel_selection()

    def _confirm_bluff(self) -> None:
        self._is_bluff_confirmed = True

    def _get_color_buttons(self, legal_actions: list[LegalAction]) -> list[Button]:
        return [
            Button(
                color,
                translate(color.caption),
                partial(self._send_play, legal_action),
                palette.CARD_STYLES[color],
            )
            for legal_action in legal_actions
            if (color := legal_action.color)
        ]

    def _get_turn_prompt(self) -> PagePrompt:
        if color_buttons := self._get_color_buttons(
            [action for action in self.client.view.legal if action.kind == "color"]
        ):
            return PagePrompt(self._get_turn_text(), color_buttons)
        text = " ".join(filter(None, (self._get_call_text(), self._get_turn_text())))
        return PagePrompt(text, self._get_action_buttons())

    def _get_call_text(self) -> str | None:
        client = self.client
        if client.has_legal_action("uno"):
            return _("One card left: call Uno before you are caught!")
        if client.has_legal_action("catch") and client.game.uncalled is not None:
            name = client.get_seat_name(client.game.uncalled)
            return _("{name} has not called Uno: catch them!", name=name)
        plays = [] if self.cursor is None else client.get_plays(client.hand[self.cursor])
        if plays and all(play.needs_call for play in plays) and not client.is_call_armed:
            return _("Press U first, to call Uno with your card.")
        return None

    def _get_turn_text(self) -> str:
        client, game, view = self.client, self.client.game, self.client.view
        if view.automatic and game.pending:
            return ngettext(
                "You must draw {count} card.", "You must draw {count} cards.", game.pending
            )
        if view.automatic:
            return _("Nothing fits, so you pass.")
        if client.prompt_code:
            text = _format_prompt(client.prompt_code, game)
        elif client.is_own_turn:  # The server sends no prompts, or one with an unknown code.
            text = _("Your turn.")
        else:
            return _("{name} is playing.", name=client.get_seat_name(game.turn))
        # The prompt area is too small for the tip and the call text, which is more urgent.
        if view.challenge_tip and not self._get_call_text():
            return f"{text} {view.challenge_tip}"
        return text

    def _get_action_buttons(self) -> list[Button]:
        client = self.client

        def get_button_if_legal(action: str, label: str) -> list[Button]:
            is_legal = any(legal_action.action == action for legal_action in client.view.legal)
            key = next(key for key, move in MOVE_KEYS.items() if move == action).upper()
            style = palette.ALERT if action == "catch" else palette.BUTTON
            return (
                [Button(key, label, partial(client.send_action, action), style)] if is_legal else []
            )

        buttons = [
            *get_button_if_legal("draw", _("Draw")),
            *get_button_if_legal("pass", _("Pass")),
            *get_button_if_legal("accept", _("Accept {owed}", owed=client.game.pending)),
            *get_button_if_legal("challenge", _("Challenge")),
        ] * client.is_own_turn
        if client.playable_cards and not client.is_own_turn:
            card_index = client.hand.index(client.playable_cards[0])
            buttons.append(
                Button("J", _("Jump in"), partial(self.select_card, card_index), palette.HIGHLIGHT)
            )
        buttons += [*self._get_uno_buttons(), *get_button_if_legal("catch", _("Catch!"))]
        if client.room.hints and client.is_own_turn:
            buttons.append(Button("H", _("Hint"), partial(client.send, AskHint())))
        return buttons

    def _get_uno_buttons(self) -> list[Button]:
        client = self.client
        if client.has_legal_action("uno"):
            return [Button("U", _("Call Uno!"), client.call_uno, palette.ALERT)]
        if client.is_call_armed:
            return [Button("U", _("Uno ready ✓"), client.call_uno, palette.HIGHLIGHT)]
        style = palette.ALERT if client.is_call_due else palette.BUTTON
        return [Button("U", "Uno", client.call_uno, style)] if client.can_arm_call else []


def _format_prompt(code: PromptCode, game: GameSnapshot) -> str:
    """Return the terminal's sentence for `code`. The table's own text refers to tapping."""
    owed = game.pending
    sentences: dict[PromptCode, str] = {
        "name_color": _("The first card is a Wild. Name its colour, then take your turn."),
        "play": _("Your turn: play a card marked ▲."),
        "play_or_draw": _("Your turn: play a card marked ▲, or draw."),
        "draw": _("Your turn. Nothing fits: draw."),
        "pass": _("Your turn. Nothing fits: pass."),
        "play_drawn": _("The card you drew fits. Play it, or keep it and pass."),
        "pass_drawn": _("Nothing fits, so you pass."),
        "accept": _("You face {owed} cards: accept.", owed=owed),
        "stack_or_accept": _("You face {owed} cards: stack a marked card, or accept.", owed=owed),
        "accept_or_challenge": _("You face {owed} cards: accept, or challenge.", owed=owed),
        "stack_accept_or_challenge": _(
            "You face {owed} cards: stack a marked card, accept, or challenge.", owed=owed
        ),
        "deflect_or_accept": _(
            "You face {owed} cards: deflect them with a marked card, or accept.", owed=owed
        ),
        "stack_deflect_or_accept": _(
            "You face {owed} cards: stack or deflect with a marked card, or accept.", owed=owed
        ),
        "deflect_accept_or_challenge": _(
            "You face {owed} cards: deflect, accept, or challenge.", owed=owed
        ),
        "stack_deflect_accept_or_challenge": _(
            "You face {owed} cards: stack, deflect, accept, or challenge.", owed=owed
        ),
        "must_play_drawn": _("The card you drew fits, so you must play it."),
        "continue_multiple": _("You must play another card of that number."),
        "jump_in": _("You hold the twin of {card}: jump in!", card=game.top.label),
    }
    return sentences[code]
