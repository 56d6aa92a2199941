"""The actions other than moves that both clients offer in their menu, by label."""

from functools import partial

from wildfour.language.local import _
from wildfour.protocol import requests
from wildfour.protocol.messages import Player
from wildfour.protocol.requests import Request
from wildfour.terminal.client import Client
from wildfour.terminal.host_menus import (
    Menu,
    get_bot_speed_items,
    get_last_round_items,
    get_seating_items,
)


def get_menu_items(client: Client, *, has_bot_delays: bool = True) -> Menu:
    """Return the menu. Without `has_bot_delays`, it omits the bots' speed."""
    room, own_player = client.room, client.own_player
    items = _get_pending_decisions(client)
    if client.is_host and room.stage in ("playing", "round_over"):
        items[_("Carry on") if room.paused else _("Pause")] = requests.Pause(not room.paused)
    if client.is_host:
        items |= get_last_round_items(client)
        items |= get_bot_speed_items(client) if has_bot_delays else {}
    if not client.is_remote:
        return items
    if client.is_host:
        items |= get_seating_items(client)
    if chat_items := _get_chat_items(client):
        items[_("Chat")] = chat_items
    if own_player:
        items |= _get_member_actions(client, own_player)
    if not client.is_seated:
        items |= _get_claim_actions(client)
    if client.is_host:
        items |= _get_host_actions(client)
    if own_player:
        items[_("Give up my place for good")] = requests.Remove(own_player.id)
    return items


def get_confirmation_question(client: Client, request: Request) -> str | None:
    """Return the question to ask before sending `request`, if it cannot be undone."""
    match request:
        case requests.EndMatch():
            return _("End the match for everyone?")
        case requests.Remove(player_id) if client.own_player and player_id == client.own_player.id:
            return _("Give up your place for good?")
    return None


def _get_pending_decisions(client: Client) -> Menu:
    items: Menu = {}
    for claim in client.pending_claims:
        placeholders = {"name": client.get_player_name(claim.player), "code": claim.code}
        items[_("Give {name}'s seat to code {code}", **placeholders)] = requests.AnswerClaim(
            claim.id, True
        )
        items[_("Refuse code {code}", code=claim.code)] = requests.AnswerClaim(claim.id, False)
    for player in client.waiting_players:
        items[_("Give {name} a seat", name=player.name)] = requests.Sit(player.id)
    return items


def _get_chat_items(client: Client) -> Menu:
    if not client.is_chat_enabled:
        return {_("Turn chat on"): requests.SetChat(True)} if client.is_host else {}
    items: Menu = {}
    chat_log = client.chat_log
    if own_player := client.own_player:
        for emote, text in client.texts.emotes.items():
            items[_("Say {emote}", emote=text)] = requests.Emote(own_player.id, emote)
    label = _("Unmute everyone") if chat_log.is_muted else _("Mute everyone")
    items[label] = partial(chat_log.set_muted, not chat_log.is_muted)
    for player in () if chat_log.is_muted else client.other_people:
        is_muted = player.id in chat_log.muted_player_ids
        name = player.name
        label = _("Unmute {name}", name=name) if is_muted else _("Mute {name}", name=name)
        items[label] = partial(chat_log.set_player_muted, player, not is_muted)
    if client.is_host:
        items[_("Turn chat off for everyone")] = requests.SetChat(False)
    return items


def _get_member_actions(client: Client, own_player: Player) -> Menu:
    items: Menu = {}
    if own_player.joining and not client.is_host:
        items[_("Just watch")] = requests.DealIn(own_player.id, False)
    if client.room.stage == "lobby" and own_player.watch_reason != "approval":
        label = _("Just watch") if client.is_seated else _("Take a seat")
        items[label] = requests.Sit(own_player.id, not client.is_seated)
    if client.is_seated and not client.is_host:
        items[_("Ask if the host is there")] = requests.Nudge()
    items[_("Make a new personal link")] = requests.CreateLink(own_player.id)
    return items


def _get_claim_actions(client: Client) -> Menu:
    if client.update and client.update.claims and not client.is_host:
        return {_("Stop asking for the seat"): requests.ClaimSeat(None)}
    return {
        _("Ask for {name}'s seat", name=player.name): requests.ClaimSeat(player.id)
        for player in client.room.seats
        if player.away and not player.idle
    }


def _get_host_actions(client: Client) -> Menu:
    room = client.room
    items: Menu = {}
    for player in (*room.seats, *room.watchers):
        if player.bot or player.id in (room.host, room.owner):
            continue
        if room.owner is None:
            items[_("Make {name} the host", name=player.name)] = requests.MakeHost(player.id)
        items[_("Remove {name}", name=player.name)] = requests.Remove(player.id)
    if room.stage in ("playing", "round_over"):
        items[_("End the match")] = requests.EndMatch()
    return items
