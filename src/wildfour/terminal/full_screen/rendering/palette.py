"""Text styles. Information conveyed by color is also conveyed by text, shape or position."""

from rich.style import Style

from wildfour.game.cards import Color

BACKGROUND = Style(color="#e4e4e4", bgcolor="#121212")
TITLE_BAR = Style(color="#e4e4e4", bgcolor="#262626")
PLAY_AREA = Style(color="#e4e4e4", bgcolor="#0b3d35")
PLAY_AREA_EDGE = Style(color="#0b3d35", bgcolor="#121212")
SEAT_PANEL = Style(color="#e4e4e4", bgcolor="#082b26")
SURFACE = Style(color="#e4e4e4", bgcolor="#1c1c1c")

TEXT = Style(color="#e4e4e4")
STRONG = Style(color="#ffffff", bold=True)
MUTED = Style(color="#a0aaa8")
DIM = Style(color="#4f8378")
ACCENT = Style(color="#ffd75f", bold=True)
SUCCESS = Style(color="#5fd787", bold=True)
WARNING = Style(color="#ff9a8a", bold=True)

# Reverse video keeps these distinguishable under NO_COLOR.
HIGHLIGHT = Style(color="#ffd75f", bgcolor="#1c1c1c", bold=True, reverse=True)
ALERT = Style(color="#d70030", bgcolor="#ffffff", bold=True, reverse=True)
KEY = Style(color="#d0d0d0", bgcolor="#121212", bold=True, reverse=True)
BUTTON = Style(color="#ffffff", bgcolor="#3a3a3a")

# No team has the color of a card.
TEAM_STYLES = [
    Style(color=color, bgcolor="#121212", bold=True, reverse=True)
    for color in ("#5fd7d7", "#ff87d7", "#ffaf5f", "#af87ff", "#d7d7af")
]

CARD_BACK = Style(color="#af87ff", bgcolor="#32205f")
CARD_STYLES = {
    Color.RED: Style(color="#ffffff", bgcolor="#d7263d", bold=True),
    Color.YELLOW: Style(color="#1c1c1c", bgcolor="#ffc928", bold=True),
    Color.GREEN: Style(color="#ffffff", bgcolor="#16883e", bold=True),
    Color.BLUE: Style(color="#ffffff", bgcolor="#1f66e0", bold=True),
    None: Style(color="#ffffff", bgcolor="#303040", bold=True),
}
DIMMED_CARD_STYLES = {
    Color.RED: Style(color="#d9a0a6", bgcolor="#6b1520"),
    Color.YELLOW: Style(color="#e0d09a", bgcolor="#6e5710"),
    Color.GREEN: Style(color="#9cc9aa", bgcolor="#0e4a23"),
    Color.BLUE: Style(color="#9fb6e0", bgcolor="#133572"),
    None: Style(color="#a0a0b0", bgcolor="#22222c"),
}
COLOR_TEXT_STYLES = {
    Color.RED: Style(color="#ff6b78", bold=True),
    Color.YELLOW: Style(color="#ffd75f", bold=True),
    Color.GREEN: Style(color="#5fd787", bold=True),
    Color.BLUE: Style(color="#6fb1ff", bold=True),
    None: Style(color="#d7afff", bold=True),
}
