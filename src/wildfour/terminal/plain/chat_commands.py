"""The plain client's chat commands: say, /NUMBER, chat, mute and unmute."""

import re

from wildfour.language.local import _
from wildfour.language.vocabulary import translate_to_english
from wildfour.terminal.client import Client
from wildfour.terminal.plain.formatter import RECENT_LOG_LINE_COUNT, get_chat_help


def execute_chat_command(client: Client, line: str) -> list[str] | None:
    """Execute `line` and return the lines to print, or return None if it is no chat command."""
    if not client.is_remote:
        return None
    first_word, _separator, text = line.partition(" ")
    command = translate_to_english(first_word).removesuffix(":")
    emotes = {f"/{number}": emote for number, emote in enumerate(client.texts.emotes, 1)}
    if command in ("mute", "unmute"):
        return [_set_muted(client, text, command == "mute")]
    if command == "chat" and not text:
        entries = client.chat_log.visible_entries[-RECENT_LOG_LINE_COUNT:]
        return [*map(str, entries)] or get_chat_help(client)
    if command == "say" and _is_uno_call(client, text):
        return None
    if command != "say" and not command.startswith("/"):
        return None
    if not client.own_player:
        return [_("Only those who have joined the table can chat.")]
    if command in emotes:
        client.send_emote(emotes[command])
    elif command == "say" and text:
        client.send_chat(text)
    else:
        return get_chat_help(client)
    return []


def _is_uno_call(client: Client, text: str) -> bool:
    """Return whether "say `text`" is a move, such as "say uno" or "say uno red 7"."""
    if client.room.stage != "playing" or not re.match(r"uno\b", text, re.IGNORECASE):
        return False
    return client.can_arm_call or client.has_legal_action("uno")


def _set_muted(client: Client, name: str, is_muted: bool) -> str:
    chat_log = client.chat_log
    if not name:
        return chat_log.set_muted(is_muted)
    for player in client.other_people:
        if player.name.casefold() == name.casefold():
            return chat_log.set_player_muted(player, is_muted)
    return _("Nobody else at the table is called {name}.", name=name)
