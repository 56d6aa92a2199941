// The client's state of one score pad, and the connection that keeps it current.

import { NETWORK_ERROR_MESSAGE } from "../lib/formatting.js";
import { showToast } from "../lib/notifications.js";
import { Connection } from "../net/connection.js";

/** @import { RequestFields } from "../net/connection.js" */
/** @import { Keypad, PadMessage, PadPlayer, PadRequest } from "../net/pad-protocol.js" */
/** @import { PadUpdate, RoundEntered, RoundPreview } from "../net/pad-protocol.js" */
/** @import { Ack, ErrorMessage, Rulebook, Welcome } from "../net/protocol.js" */
/** @typedef {Ack | ErrorMessage | RoundEntered | RoundPreview} PadResponse */
/** @typedef {PadMessage | Welcome | Rulebook | Ack | ErrorMessage} IncomingMessage */
/** @typedef {Connection<PadRequest, IncomingMessage, PadResponse>} PadConnection */
/** @typedef {{welcome: Welcome, rulebook: Rulebook, keypad: Keypad}} Preamble */
/**
 * @typedef {object} PadHandlers
 * @property {(session: PadSession) => void} onReady Called once, after the first update.
 * @property {(isConnected: boolean) => void} onStatusChange
 * @property {(error: ErrorMessage) => void} onFatalError
 */

/** @param {string} padId @param {PadHandlers} handlers */
export function connectToPad(padId, { onReady, onStatusChange, onFatalError }, isDisplay = false) {
  // The server sends each of these messages before the first update.
  const preamble = /** @type {Preamble} */ ({});
  /** @type {PadSession | undefined} */
  let session;
  /** @param {IncomingMessage} message */
  const handleMessage = (message) => {
    if (message.type === "welcome") preamble.welcome = message;
    else if (message.type === "rulebook") preamble.rulebook = message;
    else if (message.type === "keypad") preamble.keypad = message;
    else if (message.type === "error" && message.fatal) onFatalError(message);
    else if (message.type === "error" && !message.id) showToast(message.message);
    else if (message.type === "pad_update" && session) session.applyUpdate(message);
    else if (message.type === "pad_update")
      onReady((session = new PadSession(connection, preamble, message)));
  };
  /** @param {boolean} isConnected */
  const handleStatusChange = (isConnected) => {
    if (!isConnected) session?.markDisconnected();
    onStatusChange(isConnected);
  };
  /** @type {PadConnection} */
  const connection = new Connection(padId, handleMessage, handleStatusChange, {
    isDisplay,
    pathPrefix: "/p",
  });
  return connection;
}

export class PadSession {
  #preamble;
  /** @type {Set<(previousUpdate: PadUpdate) => void>} */
  listeners = new Set();
  /** False from a disconnection until the next update. */
  isConnected = true;

  /** @param {PadConnection} connection @param {Preamble} preamble @param {PadUpdate} update */
  constructor(connection, preamble, update) {
    this.connection = connection;
    this.#preamble = preamble;
    /** The latest update, with all rounds. */
    this.update = update;
  }

  get padId() {
    return this.connection.tableId;
  }

  get welcome() {
    return this.#preamble.welcome;
  }

  get rulebook() {
    return this.#preamble.rulebook;
  }

  get keypad() {
    return this.#preamble.keypad;
  }

  get tableUrl() {
    return this.welcome.link ?? location.origin + this.connection.path;
  }

  /** The players of the next round, in clockwise order. */
  get seatedPlayers() {
    return this.update.seats.map((playerId) => this.getPlayer(playerId));
  }

  /** @param {number} playerId */
  getPlayer(playerId) {
    return /** @type {PadPlayer} */ (this.update.players.find(({ id }) => id === playerId));
  }

  /** @param {number | null | undefined} roundId */
  findRound(roundId) {
    return this.update.rounds.find(({ id }) => id === roundId);
  }

  /** @param {PadUpdate} update */
  applyUpdate(update) {
    const previousUpdate = this.update;
    const keptRounds = previousUpdate.rounds.slice(0, update.kept_round_count);
    this.update = { ...update, rounds: [...keptRounds, ...update.rounds] };
    this.isConnected = true;
    this.notifyListeners(previousUpdate);
  }

  markDisconnected() {
    this.isConnected = false;
    this.notifyListeners();
  }

  notifyListeners(previousUpdate = this.update) {
    for (const listener of this.listeners) listener(previousUpdate);
  }

  /**
   * Calls `render` now, and after each change until `dialog` closes.
   * @param {HTMLDialogElement} dialog @param {() => void} render
   */
  bindDialog(dialog, render) {
    this.listeners.add(render);
    dialog.addEventListener("close", () => this.listeners.delete(render));
    render();
  }

  /**
   * Returns whether the request succeeded, and shows a failure in a toast. It fails at once while
   * disconnected: only rounds are queued, by `Outbox`.
   * @template {PadRequest["type"]} Type
   * @param {Type} type @param {RequestFields<Type, PadRequest>} [fields]
   */
  async sendRequest(type, fields) {
    const response = this.isConnected ? await this.connection.sendRequest(type, fields) : null;
    if (response && response.type !== "error") return true;
    showToast(response?.message ?? NETWORK_ERROR_MESSAGE);
    return false;
  }
}
