"""The host's submenus: seat order, latecomers, the last round and the bots' speed."""

from collections.abc import Callable

from wildfour.language.local import _, ngettext
from wildfour.protocol import requests
from wildfour.protocol.messages import Player
from wildfour.protocol.settings import BotSpeed
from wildfour.terminal.client import Client

# An item is a request, a submenu, or a local action that returns its confirmation.
type MenuItem = requests.Request | Menu | Callable[[], str]
type Menu = dict[str, MenuItem]

LAST_ROUND_MINUTES = (5, 10, 15, 30, 45, 60, 90)


def get_seating_items(client: Client) -> Menu:
    room = client.room
    if room.stage == "lobby" and len(room.seats) > 1:
        submenu: Menu = {_("Shuffle the seats"): requests.ShuffleSeats()}
        for player in room.seats:
            submenu[_("Move {name}", name=player.name)] = _get_move_items(client, player)
        return {_("Order of the seats"): submenu}
    items: Menu = {}
    if room.stage in ("playing", "round_over") and not client.teams:
        for player in room.watchers:
            if player.joining:
                label = _("Do not deal {name} in", name=player.name)
            else:
                label = _("Deal {name} in next round", name=player.name)
            items[label] = requests.DealIn(player.id, not player.joining)
    return items


def get_last_round_items(client: Client) -> Menu:
    room = client.room
    if room.stage == "match_over" or not room.settings.target:
        return {}
    submenu: Menu = {}
    if room.last_round or client.last_round_seconds is not None:
        submenu[_("Play on to the target")] = requests.SetLastRound(None)
    if not room.last_round:
        label = _("This round") if room.stage == "playing" else _("The next round")
        submenu[label] = requests.SetLastRound(0)
        for minutes in LAST_ROUND_MINUTES:
            label = ngettext("In {count} minute", "In {count} minutes", minutes)
            submenu[label] = requests.SetLastRound(60 * minutes)
    return {_("Last round"): submenu}


def get_bot_speed_items(client: Client) -> Menu:
    if not any(player.bot or player.stand_in for player in client.room.seats):
        return {}
    labels: dict[BotSpeed, str] = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")}
    submenu: Menu = {label: requests.SetBotSpeed(speed) for speed, label in labels.items()}
    return {_("Bots' speed: {speed}", speed=labels[client.room.bot_speed]): submenu}


def _get_move_items(client: Client, moved_player: Player) -> Menu:
    seats = client.room.seats
    other_players = [player for player in seats if player != moved_player]
    other_ids = [player.id for player in other_players]
    labels = [_("To the first seat")]
    labels += [_("After {name}", name=player.name) for player in other_players]
    return {
        label: requests.OrderSeats((*other_ids[:index], moved_player.id, *other_ids[index:]))
        for index, label in enumerate(labels)
        if seats[index] != moved_player
    }
