// The WebSocket of a table or a score pad, with a heartbeat, reconnection and resending of pending
// requests. The server deduplicates requests by `id`.

import { language } from "../lib/gettext.js";
import { loadItem, saveItem } from "../lib/storage.js";
import { createDeltaDecoder } from "./deltas.js";

/** @import { Ack, ClientRequest, ErrorMessage, Hint, Message, SeatLink } from "./protocol.js" */
/** @typedef {Ack | ErrorMessage | Hint | SeatLink} ServerResponse */
/**
 * @template {string} Type
 * @template [Request=ClientRequest]
 * @typedef {Omit<Extract<Request, {type: Type}>, "type" | "id">} RequestFields
 */

const HEARTBEAT_INTERVAL_MS = 5000;
const WAKE_PING_TIMEOUT_MS = 2000;
const MIN_RETRY_DELAY_MS = 250;
const MAX_RETRY_DELAY_MS = 3000;

/** @param {string} tableId @param {string} token */
export function saveToken(tableId, token) {
  tokensByTableId.set(tableId, token);
  saveItem(`token.${tableId}`, token);
}

/** @type {Map<string, string>} */
const tokensByTableId = new Map();

export function createRequestId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/**
 * @template {{type: string}} [Request=ClientRequest]
 * @template [Incoming=Message]
 * @template [Response=ServerResponse]
 */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, {request: object, resolve: (response: any) => void}>} */
  #pendingRequests = new Map();
  /** @type {AbortController | undefined} */
  #healthCheck;
  #lastSeq = 0;
  #failureCount = 0;
  #timerId = 0;
  #isReady = false;
  #isClosed = false;

  /**
   * @param {string} tableId
   * @param {(message: Incoming) => void} onMessage
   * @param {(isConnected: boolean) => void} onStatusChange
   * @param {{isDisplay?: boolean, pathPrefix?: string}} options A display neither sends nor saves a
   *   token.
   */
  constructor(tableId, onMessage, onStatusChange, { isDisplay = false, pathPrefix = "/t" } = {}) {
    this.isDisplay = isDisplay;
    this.tableId = tableId;
    this.path = `${pathPrefix}/${tableId}`;
    this.onMessage = onMessage;
    this.onStatusChange = onStatusChange;
    addEventListener("online", () => this.#handleWake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#handleWake());
    this.#openSocket();
  }

  /**
   * @template {Request["type"]} Type
   * @param {Type} type @param {RequestFields<Type, Request>} [fields]
   * @param {string} id The idempotency key. @returns {Promise<Response>}
   */
  sendRequest(type, fields, id = createRequestId()) {
    const request = { type, id, ...fields };
    if (this.#isReady) this.#sendMessage(request);
    return new Promise((resolve) => this.#pendingRequests.set(id, { request, resolve }));
  }

  close() {
    this.#isClosed = true;
    this.#closeSocket();
  }

  /**
   * Opens a socket only once the server answers over HTTP. Firefox delays each WebSocket attempt
   * that follows a failed one, by up to 60 s (RFC 6455, 7.2.3), and does not delay `fetch`.
   */
  async #reconnect() {
    this.#closeSocket();
    const { signal } = (this.#healthCheck = new AbortController());
    this.#setTimer(HEARTBEAT_INTERVAL_MS, () => this.#handleDisconnect());
    const response = await fetch("/healthz", { signal, cache: "no-store" }).catch(() => null);
    if (signal.aborted) return;
    if (response?.ok) this.#openSocket();
    else this.#handleDisconnect();
  }

  #openSocket() {
    this.#closeSocket();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.path}/ws`);
    const token = tokensByTableId.get(this.tableId) ?? loadItem(`token.${this.tableId}`, null);
    const identity = this.isDisplay ? { display: true } : { token };
    const hello = { type: "hello", ...identity, language, deltas: true };
    socket.onopen = () => this.#sendMessage({ ...hello, since: this.#lastSeq });
    const expandMessage = createDeltaDecoder();
    socket.onmessage = (event) => this.#handleMessage(expandMessage(JSON.parse(event.data)));
    socket.onclose = () => this.#handleDisconnect();
    this.#socket = socket;
    this.#setTimer(2 * HEARTBEAT_INTERVAL_MS, () => this.#handleDisconnect());
  }

  /** @param {Message} message */
  #handleMessage(message) {
    this.#setTimer(HEARTBEAT_INTERVAL_MS, () => this.#sendPing(HEARTBEAT_INTERVAL_MS));
    if (message.type === "error" && message.fatal) this.close();
    else if (message.type === "welcome") this.#handleWelcome(message.token);
    else if (message.type === "update") this.#lastSeq = message.seq;
    else if (message.type !== "held" && "id" in message) {
      this.#pendingRequests.get(message.id)?.resolve(message);
      this.#pendingRequests.delete(message.id);
    }
    this.onMessage(/** @type {Incoming} */ (message));
  }

  /** @param {string} token */
  #handleWelcome(token) {
    if (!this.isDisplay) saveToken(this.tableId, token);
    this.#isReady = true;
    this.#failureCount = 0;
    for (const { request } of this.#pendingRequests.values()) this.#sendMessage(request);
    this.onStatusChange(true);
  }

  /**
   * A half-open socket can stay open for minutes, so a ping has a timeout.
   * @param {number} timeoutMs
   */
  #sendPing(timeoutMs) {
    if (this.#isReady) this.#sendMessage({ type: "ping" });
    this.#setTimer(timeoutMs, () => this.#handleDisconnect());
  }

  #handleWake() {
    if (this.#isClosed) return;
    if (this.#isReady) this.#sendPing(WAKE_PING_TIMEOUT_MS);
    else this.#reconnect();
  }

  #handleDisconnect() {
    this.#closeSocket();
    this.onStatusChange(false);
    const backoffMs = Math.min(MIN_RETRY_DELAY_MS * 2 ** this.#failureCount++, MAX_RETRY_DELAY_MS);
    // Jitter keeps all clients from reconnecting to a restarted server at once.
    this.#setTimer(backoffMs * (0.5 + Math.random() / 2), () => this.#reconnect());
  }

  #closeSocket() {
    clearTimeout(this.#timerId);
    this.#healthCheck?.abort();
    this.#isReady = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  /** @param {object} message */
  #sendMessage(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  /**
   * Replaces the connection's single timer.
   * @param {number} delayMs @param {() => void} callback
   */
  #setTimer(delayMs, callback) {
    clearTimeout(this.#timerId);
    this.#timerId = setTimeout(callback, delayMs);
  }
}
