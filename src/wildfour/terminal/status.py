"""Sentences about the table's rules and this player's status, for both clients."""

from wildfour.language.local import _
from wildfour.terminal import rule_options
from wildfour.terminal.client import Client


def list_differences(client: Client) -> list[tuple[str, str]]:
    """Return the title and the description of each option that is not at its default."""
    descriptions = {item.option: item.description for item in client.rulebook.differences}
    return [
        (
            rule_options.format_title(option, value),
            descriptions.get(option.name) or rule_options.describe_option(option, value),
        )
        for option, value in rule_options.list_changed_options(
            client.options, client.room.settings.rules
        )
    ]


def describe_pending_decisions(client: Client) -> list[str]:
    """Return a sentence for each request that the host must answer from the menu."""
    claim_lines = [
        _(
            "Someone with code {code} asks for {name}'s seat.",
            code=claim.code,
            name=client.get_player_name(claim.player),
        )
        for claim in client.pending_claims
    ]
    return claim_lines + [
        _("{name} is waiting for a seat.", name=player.name) for player in client.waiting_players
    ]


def describe_watching(client: Client) -> str:
    """Return the table's reason why this player has no seat, or a generic sentence."""
    if reasons := [
        alert.text
        for alert in client.alerts
        if alert.code.startswith(("watching_", "claim_", "joining"))
    ]:
        return " ".join(reasons)
    if (
        client.room.stage == "playing"
        and client.own_player
        and client.own_player.watch_reason != "chosen"
    ):
        return _("You are watching. You get a seat at the rematch.")
    return _("You are watching.")


def describe_pause(client: Client) -> str:
    if client.room.pause_reason == "absence":
        return _("The table is paused until a player comes back.")
    return _("The host has paused the table.")


def describe_last_round(client: Client) -> str:
    """Return a sentence if the host has called the last round or set a time for it."""
    room = client.room
    if room.stage == "match_over":
        return _("That was the last round, as the host decided.") if room.last_round else ""
    if room.last_round:
        is_playing = room.stage == "playing"
        return _("This is the last round.") if is_playing else _("The next round is the last.")
    if (seconds := client.last_round_seconds) is None:
        return ""
    remaining_time = f"{seconds // 60}:{seconds % 60:02}"
    return _("Last round in {time}.", time=remaining_time)


def describe_rematch(client: Client) -> str:
    """Return a sentence if the lobby has reopened while the scores are displayed."""
    return _("A rematch is being set up.") if client.update and client.update.last_match else ""
