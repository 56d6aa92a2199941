// The received chat lines and reactions, the unread count, and this device's mute list.

import { StoredMap } from "../lib/stored-map.js";

/** @import { ChatLine } from "../net/protocol.js" */
/** @typedef {{player: number, name: string, text: string, isUnread: boolean}} ChatEntry */
/** @typedef {number | "everyone"} MuteTarget A player id, or all other players. */

const MAX_ENTRY_COUNT = 100;
/** @type {StoredMap<MuteTarget[]>} */
const muteListsByTableId = new StoredMap("muted", 20);

export class ChatHistory {
  /** @type {ChatEntry[]} */
  #entries = [];
  #lastLineId = -1;

  /** @param {string} tableId @param {(playerId: number) => boolean} isLocal */
  constructor(tableId, isLocal) {
    this.tableId = tableId;
    this.isLocal = isLocal;
    this.muteList = new Set(muteListsByTableId.get(tableId));
  }

  get visibleEntries() {
    return this.#entries.filter(({ player }) => !this.isMuted(player));
  }

  get unreadCount() {
    return this.visibleEntries.filter(({ isUnread }) => isUnread).length;
  }

  /** Returns the new lines: a reconnection repeats old ones. @param {ChatLine[]} lines */
  appendLines(lines) {
    const newLines = lines.filter(({ id }) => id > this.#lastLineId);
    for (const { id, player, name, text } of newLines) {
      this.#lastLineId = id;
      this.appendEntry({ player, name, text, isUnread: !this.isLocal(player) });
    }
    return newLines;
  }

  /** @param {ChatEntry} entry */
  appendEntry(entry) {
    this.#entries = [...this.#entries, entry].slice(-MAX_ENTRY_COUNT);
  }

  markAllRead() {
    for (const entry of this.#entries) entry.isUnread = false;
  }

  clear() {
    this.#entries = [];
  }

  /** @param {number} playerId */
  isMuted(playerId) {
    const { muteList } = this;
    return !this.isLocal(playerId) && (muteList.has("everyone") || muteList.has(playerId));
  }

  /** @param {MuteTarget} target @param {boolean} isMuted */
  setMuted(target, isMuted) {
    if (isMuted) this.muteList.add(target);
    else this.muteList.delete(target);
    muteListsByTableId.set(this.tableId, [...this.muteList]);
  }
}
