"""The chat messages and emotes that a device has received, and the senders it has muted."""

from collections import deque
from typing import NamedTuple

from wildfour.language.local import _
from wildfour.protocol.messages import Chat, Player
from wildfour.terminal.sentences import sanitize_text

MAX_CHAT_ENTRIES = 200


class ChatEntry(NamedTuple):
    player_id: int
    name: str
    text: str

    def __str__(self) -> str:
        return sanitize_text(_("{name}: {said}", name=self.name, said=self.text))


class ChatLog:
    def __init__(self) -> None:
        self.is_muted = False
        self.muted_player_ids: set[int] = set()
        self._entries: deque[ChatEntry] = deque(maxlen=MAX_CHAT_ENTRIES)
        self._last_line_id = -1

    @property
    def visible_entries(self) -> list[ChatEntry]:
        return list(filter(self._is_visible, self._entries))

    def add_entry(self, entry: ChatEntry) -> list[ChatEntry]:
        """Store `entry`, and return it unless it is muted."""
        self._entries.append(entry)
        return [entry] if self._is_visible(entry) else []

    def add_lines(self, chat: Chat) -> list[ChatEntry]:
        """Store the lines of `chat` with new ids, and return those that are not muted."""
        entries = []
        for line in chat.lines:
            if line.id > self._last_line_id:
                self._last_line_id = line.id
                entries += self.add_entry(ChatEntry(line.player, line.name, line.text))
        return entries

    def clear_entries(self) -> None:
        self._entries.clear()

    def set_muted(self, is_muted: bool) -> str:
        """Mute or unmute every sender, and return the confirmation."""
        self.is_muted = is_muted
        if is_muted:
            return _("Chat is muted, for you alone.")
        self.muted_player_ids.clear()
        return _("Nobody is muted.")

    def set_player_muted(self, player: Player, is_muted: bool) -> str:
        """Mute or unmute `player`, and return the confirmation."""
        if is_muted:
            self.muted_player_ids.add(player.id)
            return _("You have muted {name}.", name=player.name)
        self.muted_player_ids.discard(player.id)
        if self.is_muted:
            return _("Chat is muted, for you alone.")
        return _("You have unmuted {name}.", name=player.name)

    def _is_visible(self, entry: ChatEntry) -> bool:
        return not self.is_muted and entry.player_id not in self.muted_player_ids
