"""Formatting a table's state as sentences, the most urgent first."""

from functools import reduce

from wildfour.game.actions import Action
from wildfour.game.cards import Card
from wildfour.game.sentences import describe_action, format_cards
from wildfour.language import any_of
from wildfour.language.local import _, ngettext, translate
from wildfour.language.vocabulary import translate_word
from wildfour.terminal.client import MOVE_KEYS, Client
from wildfour.terminal.plain import settings_formatter
from wildfour.terminal.sentences import format_card_count, format_match_length
from wildfour.terminal.standings import describe_round_places, format_standings
from wildfour.terminal.status import (
    describe_last_round,
    describe_pause,
    describe_pending_decisions,
    describe_rematch,
    describe_watching,
)

RECENT_LOG_LINE_COUNT = 12

_FOLLOW_UP_PROMPTS = ("play_drawn", "must_play_drawn", "pass_drawn", "continue_multiple")


def get_card_syntax_help() -> str:
    return _("Type a card to play it: red 7, r7, blue skip, green +2, wild green, +4 blue.")


def get_help_lines(client: Client) -> list[str]:
    unused_moves = client.unused_moves
    moves = {key: move for key, move in MOVE_KEYS.items() if move not in unused_moves}
    commands = {**moves, "j": "jump", "h": "hint"}
    keys = ", ".join(f"{key} {translate_word(command)}" for key, command in commands.items())
    advice = [_("To swap hands: red 7 and the player's name.")]
    if "uno" not in unused_moves:
        advice.insert(0, _("Add uno to call it with your card: red 7 uno."))
    if client.option_values.get("multiples"):
        advice.append(_get_multiple_advice([Card.R7, Card.G7, Card.B7]))
    return [
        get_card_syntax_help(),
        " ".join(advice),
        _("Other moves: {moves}.", moves=", ".join(map(translate_word, moves.values()))),
        _("Keys work too: {keys}.", keys=keys),
        _("Ask for: hand, table, scores, hint, rules, log, menu or help. Type quit to stop."),
        *(get_chat_help(client) if client.is_remote else ()),
    ]


def get_chat_help(client: Client) -> list[str]:
    if client.room.chat_off:
        return [_("The host has turned chat off.")]
    emotes = (f"/{number} {text}" for number, text in enumerate(client.texts.emotes.values(), 1))
    return [
        _("Type say and a message to chat, chat to hear the latest, and mute or unmute."),
        _("Reactions: {reactions}", reactions=" ".join(emotes)),
    ]


def format_hand(client: Client) -> list[str]:
    if not (cards := client.hand):
        return [_("You hold no cards.")]
    return [
        ngettext(
            "You hold {count} card: {cards}.",
            "You hold {count} cards: {cards}.",
            len(cards),
            cards=format_cards(cards),
        )
    ]


def format_table(client: Client) -> list[str]:
    if client.room.stage == "lobby":
        return format_lobby(client)
    game = client.game
    sentences = [_describe_top_card(client)]
    if game.pending:
        sentences.append(_("{owed} cards are owed.", owed=game.pending))
    if game.turn == client.view.seat:
        sentences.append(_("It is your turn."))
    else:
        sentences.append(_("It is {name}'s turn.", name=client.get_seat_name(game.turn)))
    sentences.append(
        _("Play goes clockwise.") if game.direction == 1 else _("Play goes anticlockwise.")
    )
    pile_sentence = ngettext(
        "The draw pile has {count} card.", "The draw pile has {count} cards.", game.draw_count
    )
    if last_round_text := describe_last_round(client):
        sentences.append(last_round_text)
    return [" ".join(sentences), f"{_describe_other_hands(client)} {pile_sentence}"]


def format_scores(client: Client) -> list[str]:
    if client.room.stage == "lobby":
        return [_("Nobody has scored yet.")]
    if client.game.result and not client.room.settings.target:
        return [describe_round_places(client.game, client.seat_names)]
    totals = format_standings(client.game, client.seat_names)
    length = format_match_length(client.room.settings)
    scores = _("Scores, {length}: {scores}.", length=length, scores=totals)
    return [scores, *filter(None, [describe_last_round(client)])]


def format_rules(client: Client) -> list[str]:
    sections = client.rulebook.sections
    return [
        *settings_formatter.format_differences(client),
        *(line for section in sections for line in (f"{section.heading}.", *section.paragraphs)),
    ]


def format_log(client: Client) -> list[str]:
    return [line.text for line in client.log][-RECENT_LOG_LINE_COUNT:]


def format_lobby(client: Client) -> list[str]:
    return [
        settings_formatter.format_table_summary(client),
        *settings_formatter.format_differences(client),
        format_next_step(client),
    ]


def format_next_step(client: Client) -> str:
    """Return what this player can do while no round is in play."""
    room, own_player = client.room, client.own_player
    if room.stage == "match_over":
        return " ".join((describe_rematch(client), _("Type again for a rematch, or quit."))).strip()
    if room.stage == "lobby" and client.is_host:
        steps = room.deal_warning, room.cannot_start or _("Type deal to begin.")
        return " ".join(filter(None, (*steps, _("Type menu for the host's choices."))))
    if not (own_player and client.is_seated):
        return describe_watching(client)
    if room.stage == "round_over":
        return (
            _("Waiting for the deal.") if own_player.ready else _("Press Enter for the next round.")
        )
    changes = client.changes and [_("Changed since you agreed:"), *client.changes]
    step = (
        _("You have agreed. The host will deal.")
        if own_player.ready
        else _("Type agree if you do.")
    )
    return " ".join((*changes, *([room.conflict.text] if room.conflict else ()), step))


def describe_interruptions(client: Client) -> list[str]:
    """Return sentences for a pause, and for each request that this player must answer."""
    lines = [describe_pause(client)] if client.room.paused else []
    if client.has_presence_check:
        lines.append(_("Press Enter to say that you are here."))
    if decisions := describe_pending_decisions(client):
        lines += [*decisions, _("Type menu to answer.")]
    return lines


def format_turn_prompt(client: Client) -> list[str]:
    """Return the position and the legal actions, for this player's turn."""
    action_phrases = reduce(
        lambda left, right: _("{one}, or {other}", one=left, other=right),
        _list_action_phrases(client),
    )
    # Translators: the options are infinitives, such as "play Red 7, or draw".
    question = [_("You can {options}.", options=action_phrases)]
    if client.view.challenge_tip:
        question.append(client.view.challenge_tip)
    if client.is_call_due and not client.is_call_armed:
        question.append(_get_call_advice(client))
    multiples = ([card, *client.get_followers(card)] for card in client.playable_cards)
    if len(longest_multiple := max(multiples, key=len, default=[])) > 1:
        question.append(_get_multiple_advice(longest_multiple))
        if len(client.hand) == len(longest_multiple) + 1 and client.can_arm_call:
            question.append(_("If that leaves one card, add uno to call it."))
    if client.prompt_code == "continue_multiple":
        question.insert(0, _("You must play another card of that number."))
    if client.prompt_code in _FOLLOW_UP_PROMPTS:  # The position was printed already.
        return [" ".join(question)]
    position = " ".join(
        (_("Your turn."), _describe_top_card(client), _describe_other_hands(client))
    )
    return [position, *format_hand(client), " ".join(question)]


def format_reaction_prompts(client: Client) -> list[str]:
    """Return a sentence for each legal call, catch or jump."""
    prompts = []
    if client.has_legal_action("uno"):
        prompts.append(_("You have not called Uno: type uno."))
    if client.has_legal_action("catch") and client.game.uncalled is not None:
        name = client.get_seat_name(client.game.uncalled)
        prompts.append(_("{name} has not called Uno: type catch.", name=name))
    if client.playable_cards and client.view.seat != client.game.turn:
        prompts.append(
            _("You can jump in with {card}: type jump.", card=client.playable_cards[0].label)
        )
    return prompts


def format_swap_targets(client: Client) -> str:
    return translate(
        any_of([_describe_hand_size(client, seat) for seat in _list_other_seats(client)])
    )


def _get_call_advice(client: Client) -> str:
    if len(client.hand) == 2 or not (swap_names := client.get_swap_names_needing_call()):
        return _("Add uno to your card, to call it.")
    return _("If you swap with {names}, add uno to call it.", names=any_of(swap_names))


def _get_multiple_advice(cards: list[Card]) -> str:
    return _("To play several at once, type them in order: {cards}.", cards=" ".join(cards).lower())


def _format_play(client: Client, card: Card) -> str:
    if client.get_bluff_warning(card):
        return _("{card} (a bluff)", card=card.label)
    if any(play.deflects for play in client.get_plays(card)):
        return _("{card} (to deflect)", card=card.label)
    return card.label


def _list_action_phrases(client: Client) -> list[str]:
    if client.has_legal_action("color"):
        return [_("name its colour: red, yellow, green or blue")]
    action_phrases = (
        [_("accept {owed} cards", owed=client.game.pending)]
        if client.has_legal_action("accept")
        else []
    )
    plays = [_format_play(client, card) for card in client.playable_cards]
    if plays:
        action_phrases.append(_("play {card}", card=any_of(plays)))
    actions = [
        legal_action.action
        for legal_action in client.view.legal
        if legal_action.kind in ("draw", "pass", "challenge")
    ]
    return action_phrases + [translate(describe_action(Action(action), ())) for action in actions]


def _describe_top_card(client: Client) -> str:
    top, color = client.game.top, client.game.color
    if color and not top.color:
        return _(
            "The top card is {card}, and the colour is {color}.", card=top.label, color=color.label
        )
    return _("The top card is {card}.", card=top.label)


def _describe_other_hands(client: Client) -> str:
    hand_sizes = ", ".join(_describe_hand_size(client, seat) for seat in _list_other_seats(client))
    if client.is_seated:
        return _("After you: {players}.", players=hand_sizes)
    return _("Playing: {players}.", players=hand_sizes)


def _describe_hand_size(client: Client, seat: int) -> str:
    cards = format_card_count(client.game.counts[seat])
    name = client.get_seat_name(seat)
    if client.is_partner(seat):
        name = _("{name} (your partner)", name=name)
    return _("{name} with {cards}", name=name, cards=cards)


def _list_other_seats(client: Client) -> list[int]:
    """Return the other seats in the order of play."""
    game, own_seat = client.game, client.view.seat
    seats = (
        ((own_seat or 0) + offset * game.direction) % len(game.counts)
        for offset in range(len(game.counts))
    )
    return [seat for seat in seats if seat != own_seat]
