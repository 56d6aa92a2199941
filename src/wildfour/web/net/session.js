// The client's state of one table, and its request method.

import { showToast } from "../lib/notifications.js";

/** @import { Connection, RequestFields } from "./connection.js" */
/** @import { ClientRequest, Player, Rulebook, Update, Welcome } from "./protocol.js" */

// The state changed before the request arrived, which the screen already shows.
const SILENT_ERROR_CODES = ["stale", "already_held"];
// A smaller change of a deadline is jitter, which must not alter the displayed time.
const MAX_LATENCY_MS = 5000;

export class Session {
  /** @type {Promise<import("../room/chat-panel.js").ChatPanel> | undefined} */
  chat;
  /** @type {number | null} The seat at the bottom edge. It is retained while the cover is shown. */
  viewerSeat = null;
  /** @type {number | null} When the round in play becomes the last, in Unix milliseconds. */
  lastRoundDeadline = null;

  /**
   * @param {Connection} connection @param {Welcome} welcome @param {Rulebook} rulebook
   * @param {Update} update
   */
  constructor(connection, welcome, rulebook, update) {
    this.connection = connection;
    this.welcome = welcome;
    this.rulebook = rulebook;
    this.update = update;
  }

  get room() {
    return this.update.room;
  }

  /** The pairs of partners. In the lobby, those that a deal would give. */
  get teams() {
    return (this.update.game ?? this.room).teams;
  }

  get tableUrl() {
    return this.welcome.link ?? location.origin + location.pathname;
  }

  get members() {
    return [...this.room.seats, ...this.room.watchers];
  }

  get host() {
    return this.members.find(({ id }) => id === this.room.host);
  }

  get isHost() {
    return this.update.you.some((id) => id === this.room.host);
  }

  /** The id of the local player who sends chat lines and reactions. */
  get senderId() {
    const viewer = this.room.seats[this.viewerSeat ?? -1];
    return viewer && this.isLocal(viewer) ? viewer.id : this.update.you[0];
  }

  /** The players and watchers on this device. */
  get localPlayers() {
    return this.members.filter((player) => this.isLocal(player));
  }

  /** The seated players on this device. */
  get localSeatedPlayers() {
    return this.room.seats.filter((player) => this.isLocal(player));
  }

  /** @param {number | undefined} remainingMs */
  updateLastRoundDeadline(remainingMs) {
    const deadline = remainingMs ? Date.now() + remainingMs : null;
    if (!deadline || Math.abs(deadline - (this.lastRoundDeadline ?? 0)) > MAX_LATENCY_MS)
      this.lastRoundDeadline = deadline;
  }

  /** @param {Player} player */
  isLocal(player) {
    return this.update.you.includes(player.id);
  }

  /** Whether this device may ask the host for the seat of `player`. @param {Player} player */
  canClaimSeat(player) {
    const isSeated = this.room.seats.some(({ id }) => id === player.id);
    return !this.localSeatedPlayers.length && isSeated && player.away && !player.idle;
  }

  /** Whether this device may seat `watcher` at the next deal. @param {Player} watcher */
  canDealIn(watcher) {
    const { stage, settings } = this.room;
    const hasNextRound = settings.target !== null && ["playing", "round_over"].includes(stage);
    return this.isHost && hasNextRound && !this.teams && !watcher.joining;
  }

  /**
   * Sends a request, and shows an error response in a toast.
   * @template {ClientRequest["type"]} Type
   * @param {Type} type @param {RequestFields<Type>} [fields]
   */
  async sendRequest(type, fields) {
    const response = await this.connection.sendRequest(type, fields);
    if (response.type === "error" && !SILENT_ERROR_CODES.includes(response.code))
      showToast(response.message);
    return response;
  }
}
