// The rounds and corrections that the server has not acknowledged. Each is stored before it is
// sent, under its own key so that tabs cannot overwrite each other, and keeps its request id.

import { _ } from "../lib/gettext.js";
import { showToast } from "../lib/notifications.js";
import { listKeys, loadItem, saveItem } from "../lib/storage.js";
import { createRequestId } from "../net/connection.js";

/** @import { HandInput } from "../net/pad-protocol.js" */
/** @import { PadSession } from "./pad-session.js" */
/**
 * @typedef {object} RoundEntry
 * @property {number} number
 * @property {number} [round] The id of the round that this entry corrects.
 * @property {number} seen_seq The `seq` of the update that was shown when the entry was begun.
 * @property {number} winner
 * @property {HandInput[]} hands
 * @property {boolean} [confirmed]
 */
/**
 * @typedef {object} OutboxItem
 * @property {string} id
 * @property {RoundEntry} entry
 * @property {number} createdAt In Unix milliseconds.
 * @property {boolean} [wasSent] If true, the server may have stored the entry.
 * @property {string} [error] Why the server rejected the entry.
 */

/** An item that is acknowledged within this time is never displayed. */
const DISPLAY_DELAY_MS = 1000;
const RETRY_DELAY_MS = 2000;
const TRANSIENT_ERROR_CODES = ["too_fast", "unavailable"];

export class Outbox {
  #session;
  #keyPrefix;
  /** @type {OutboxItem[]} Oldest first. */
  #items;
  #isSending = false;

  /** @param {PadSession} session */
  constructor(session) {
    this.#session = session;
    this.#keyPrefix = `pad-outbox.${session.padId}.`;
    this.#items = listKeys(this.#keyPrefix)
      .flatMap((id) => loadItem(this.#keyPrefix + id, /** @type {OutboxItem | []} */ ([])))
      .sort(compareItems);
    session.listeners.add(() => this.#sendItems());
    this.#sendItems();
  }

  /** The items that are rejected or delayed. */
  get displayedItems() {
    const isDelayed = (/** @type {OutboxItem} */ { createdAt }) =>
      !this.#session.isConnected || Date.now() - createdAt > DISPLAY_DELAY_MS / 2;
    return this.#items.filter((item) => item.error || isDelayed(item));
  }

  /**
   * Returns the rejected new round that precedes the new round `item`, if any. `item` waits for
   * it, because the order of the rounds decides the dealers and the winner.
   * @param {OutboxItem} item
   */
  findBlockingItem(item) {
    if (!isNewRound(item)) return undefined;
    const earlierItems = this.#items.slice(0, this.#items.indexOf(item));
    return earlierItems.find((earlier) => earlier.error && isNewRound(earlier));
  }

  /** The number of the round after the stored and the queued ones. */
  get nextRoundNumber() {
    const queuedNumbers = this.#items.filter(isNewRound).map(({ entry }) => entry.number);
    return Math.max(this.#session.update.rounds.length, ...queuedNumbers) + 1;
  }

  /**
   * @param {RoundEntry} entry
   * @param {OutboxItem} [replacedItem] It is deleted, and `entry` takes its position in the queue.
   */
  addEntry(entry, replacedItem) {
    const item = { id: createRequestId(), entry, createdAt: replacedItem?.createdAt ?? Date.now() };
    this.#items = [...this.#items, item].sort(compareItems);
    this.#saveItem(item);
    if (replacedItem) this.deleteItem(replacedItem.id);
    else this.#session.notifyListeners();
    setTimeout(() => this.#session.notifyListeners(), DISPLAY_DELAY_MS);
  }

  /** @param {string} itemId */
  deleteItem(itemId) {
    this.#items = this.#items.filter(({ id }) => id !== itemId);
    saveItem(this.#keyPrefix + itemId, null);
    this.#session.notifyListeners();
  }

  /** @param {OutboxItem} item @param {Partial<OutboxItem>} changes */
  #saveItem(item, changes = {}) {
    saveItem(this.#keyPrefix + item.id, Object.assign(item, changes));
  }

  /** Sends one item at a time, so that rounds are stored in the order of their entry. */
  async #sendItems() {
    if (this.#isSending) return;
    this.#isSending = true;
    const isSendable = (/** @type {OutboxItem} */ item) =>
      !item.error && !this.findBlockingItem(item);
    let item;
    while (this.#session.isConnected && (item = this.#items.find(isSendable)))
      await this.#sendItem(item);
    this.#isSending = false;
  }

  /** @param {OutboxItem} item */
  async #sendItem(item) {
    const { connection } = this.#session;
    const { number, round, ...fields } = item.entry;
    this.#saveItem(item, { wasSent: true });
    const response = await (round === undefined
      ? connection.sendRequest("add_round", { number, ...fields }, item.id)
      : connection.sendRequest("correct_round", { round, ...fields }, item.id));
    if (response.type === "round_entered" && response.outcome === "duplicate")
      showToast(_("Someone else entered the same round. It counts once."));
    if (response.type !== "error") this.deleteItem(item.id);
    else if (TRANSIENT_ERROR_CODES.includes(response.code))
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
    else {
      this.#saveItem(item, { error: response.message });
      this.#session.notifyListeners();
    }
  }
}

/** @param {OutboxItem} item */
function isNewRound({ entry }) {
  return entry.round === undefined;
}

/** @param {OutboxItem} a @param {OutboxItem} b */
function compareItems(a, b) {
  return a.createdAt - b.createdAt;
}
