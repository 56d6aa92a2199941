"""The tag that marks a pair of partners: a letter, on a background color of its own."""

from string import ascii_uppercase

from wildfour.terminal.client import Client
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.canvas import TextSpan


def format_team_tag(client: Client, seat: int) -> TextSpan:
    """Return the tag of the pair that has `seat`. Without partners, its text is empty."""
    team = client.get_team(seat)
    if team is None:
        return "", palette.TEXT
    return f" {ascii_uppercase[team]} ", palette.TEAM_STYLES[team % len(palette.TEAM_STYLES)]
