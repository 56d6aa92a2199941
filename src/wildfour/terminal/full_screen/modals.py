"""Modal screens: scrollable text and menus."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.events import Click
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from wildfour.language.local import _
from wildfour.protocol.messages import RulebookSection
from wildfour.terminal.client import MOVE_KEYS, Client
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.round_review import can_review, review_finished_round
from wildfour.terminal.sentences import sanitize_text


def get_help_sections(client: Client) -> list[RulebookSection]:
    goal_paragraphs = (
        _(
            "Be the first with no cards. On your turn, play one that matches the top card's "
            "colour, number or symbol. Those that fit are raised, and marked ▲."
        ),
        _("Choose any other card to hear why it does not fit. R opens the whole rules."),
    )
    # Translators: the keys, and the letters on small cards, are the same in every language.
    key_paragraphs = (
        _("← → choose a card   ↑ ↓ choose among those that fit   Enter play it"),
        _("D draw   P pass   A accept a penalty   X challenge a +4   J jump in"),
        _("U call Uno: press it before you play your second-to-last card"),
        _("C catch someone who has not called   H hint   Esc take a card back"),
    )
    unused_keys = {key.upper() for key, move in MOVE_KEYS.items() if move in client.unused_moves}
    key_lines = [
        line for paragraph in key_paragraphs if (line := _remove_keys(paragraph, unused_keys))
    ]
    chat_help = _("S types a message, F1 to F6 react, L shows what was said, and the menu mutes.")
    abbreviations = _("R red, Y yellow, G green, B blue, W wild; Sk Skip, Rv Reverse, +2 and +4.")
    return [
        RulebookSection(_("The aim"), goal_paragraphs),
        RulebookSection(_("Keys (or click a card, the draw pile or a button)"), tuple(key_lines)),
        *([RulebookSection(_("Chat"), (chat_help,))] if client.is_chat_enabled else []),
        RulebookSection(_("Small cards"), (abbreviations,)),
        RulebookSection(
            _("Leaving"), (_("Q quits at any time, and your place in the match is kept."),)
        ),
    ]


def _remove_keys(paragraph: str, keys: set[str]) -> str:
    """Remove the entries of `keys`. Each begins with its key, and three spaces separate them."""
    return "   ".join(entry for entry in paragraph.split("   ") if entry.split()[0] not in keys)


def _format_sections(sections: Iterable[RulebookSection]) -> Text:
    return Text("\n\n").join(
        Text.assemble(
            (sanitize_text(section.heading), palette.ACCENT),
            *(f"\n{sanitize_text(paragraph)}" for paragraph in section.paragraphs),
        )
        for section in sections
    )


class Modal(ModalScreen[None]):
    DEFAULT_CSS = """
    Modal { align: center middle; background: black 50%; }
    Modal > * {
        width: 100; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        background: #1c1c1c; color: #e4e4e4; border: round #ffd75f; scrollbar-size-vertical: 1;
    }
    Modal > OptionList, Modal > OptionList:focus { width: 48; border: round #ffd75f; }
    Modal > OptionList > .option-list--option-highlighted { text-style: bold reverse; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,question_mark,l,r,m", "dismiss")]

    def on_click(self, event: Click) -> None:
        event.stop()
        if self.is_active:
            self.dismiss()


class TextModal(Modal):
    BINDINGS: ClassVar[list[BindingType]] = [("enter,space", "dismiss")]

    def __init__(
        self, title: str, sections: Iterable[RulebookSection], *, starts_at_end: bool = False
    ) -> None:
        super().__init__()
        self._title, self._sections, self._starts_at_end = title, sections, starts_at_end

    def compose(self) -> ComposeResult:
        with VerticalScroll() as scroll_view:
            scroll_view.border_title = self._title
            scroll_view.border_subtitle = _("↑↓ scroll · Esc or a click closes")
            yield Static(_format_sections(self._sections))

    def on_mount(self) -> None:
        if self._starts_at_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)


class ReviewModal(TextModal):
    """Opens at once, and shows the review when it is ready."""

    BINDINGS: ClassVar[list[BindingType]] = [("v", "dismiss")]
    FRAME_WIDTH, MAX_WIDTH = 5, 100  # As in `Modal.DEFAULT_CSS`, with the scroll bar.

    def __init__(self, client: Client) -> None:
        super().__init__(_("Review"), [RulebookSection(_("Working out the chances…"), ())])
        self._client = client

    def on_mount(self) -> None:
        self.run_worker(self._show_review())

    async def _show_review(self) -> None:
        if not can_review(self._client):  # The next round has been dealt.
            self.dismiss()
            return
        width = min(self.app.size.width, self.MAX_WIDTH) - self.FRAME_WIDTH
        heading, *lines = await review_finished_round(self._client, width)
        self.query_one(Static).update(_format_sections([RulebookSection(heading, tuple(lines))]))


class MenuModal(Modal):
    def __init__(self, title: str, callbacks: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._title, self._item_callbacks = title, callbacks

    def compose(self) -> ComposeResult:
        option_list = OptionList(*(Text(sanitize_text(label)) for label in self._item_callbacks))
        option_list.border_title, option_list.border_subtitle = (
            Text(sanitize_text(self._title)),  # A `str` would be parsed as markup.
            _("↑↓ Enter · Esc closes"),
        )
        yield option_list

    def on_click(self, event: Click) -> None:
        if event.widget is not self:
            event.prevent_default()  # The `OptionList` handles this click.

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss()
        list(self._item_callbacks.values())[event.option_index]()
