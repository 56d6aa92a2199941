// The tables and score pads that this browser has joined. Each has its own key, so tabs cannot
// overwrite each other.

import { listKeys, loadItem, saveItem } from "../lib/storage.js";

/** @import { Session } from "./session.js" */
/**
 * @typedef {object} Bookmark
 * @property {string} tableId
 * @property {number[]} playerIds
 * @property {boolean} isSolo
 * @property {number} visitedAt
 * @property {boolean} [isPad] If true, `tableId` is the id of a score pad.
 */

const KEY_PREFIX = "table.";
const SINGLE_TABLE_KEY = "recent"; // Version 0.1 stored one table's id here.

/** Returns tables with other people first, and the latest first within each kind. */
export function loadBookmarks() {
  const tableId = loadItem(SINGLE_TABLE_KEY, "");
  if (tableId) {
    saveItem(KEY_PREFIX + tableId, loadItem(KEY_PREFIX + tableId, createBookmark(tableId)));
    saveItem(SINGLE_TABLE_KEY, null);
  }
  return listKeys(KEY_PREFIX)
    .map((id) => loadItem(KEY_PREFIX + id, createBookmark(id)))
    .sort((a, b) => Number(a.isSolo) - Number(b.isSolo) || b.visitedAt - a.visitedAt);
}

/**
 * Saves the session's table. Deletes it if the device has no player, or its match against bots is
 * over.
 * @param {Session} session
 */
export function updateBookmark(session) {
  const { connection, update, room, members } = session;
  const remoteMembers = members.filter((player) => !session.isLocal(player));
  const isSolo = remoteMembers.length > 0 && remoteMembers.every((player) => player.bot);
  if (!update.you.length || (isSolo && room.stage === "match_over"))
    return deleteBookmark(connection.tableId);
  const fields = { playerIds: update.you, isSolo, visitedAt: Date.now() };
  saveItem(KEY_PREFIX + connection.tableId, { ...createBookmark(connection.tableId), ...fields });
}

/** @param {string} padId */
export function savePadBookmark(padId) {
  saveItem(KEY_PREFIX + padId, { ...createBookmark(padId), isPad: true, visitedAt: Date.now() });
}

/** @param {string} tableId */
export function deleteBookmark(tableId) {
  saveItem(KEY_PREFIX + tableId, null);
  if (loadItem(SINGLE_TABLE_KEY, "") === tableId) saveItem(SINGLE_TABLE_KEY, null);
}

/** @param {string} tableId @returns {Bookmark} */
function createBookmark(tableId) {
  return { tableId, playerIds: [], isSolo: false, visitedAt: 0 };
}
