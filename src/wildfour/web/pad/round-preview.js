// The server's evaluation of an entry in progress: the points of each hand, questions and errors.

/** @import { HandInput, RoundPreview } from "../net/pad-protocol.js" */
/** @import { ErrorMessage } from "../net/protocol.js" */
/** @import { RoundEntry } from "./outbox.js" */
/** @import { PadSession } from "./pad-session.js" */
/** @typedef {Pick<RoundEntry, "winner" | "hands" | "round">} PreviewFields */

const MIN_REQUEST_INTERVAL_MS = 200;
/** After this time an entry is saved unchecked. The server checks it again on arrival. */
const RESPONSE_TIMEOUT_MS = 1500;

export class RoundPreviewer {
  #session;
  #getFields;
  #onResponse;
  /** @type {{key: string, response: Promise<unknown>} | undefined} */
  #latestRequest;
  /** @type {{key: string, message: RoundPreview | ErrorMessage} | undefined} */
  #latestResponse;
  /** @type {Map<string, number>} By serialized `HandInput`. */
  #pointsByHand = new Map();
  #isThrottled = false;

  /**
   * @param {PadSession} session @param {() => PreviewFields} getFields
   * @param {() => void} onResponse
   */
  constructor(session, getFields, onResponse) {
    this.#session = session;
    this.#getFields = getFields;
    this.#onResponse = onResponse;
  }

  /** The response for the current fields, if it has arrived. */
  get #message() {
    const key = JSON.stringify(this.#getFields());
    return this.#latestResponse?.key === key ? this.#latestResponse.message : undefined;
  }

  get result() {
    const message = this.#message;
    return message?.type === "round_preview" ? message : undefined;
  }

  /** Other errors do not concern the input, and are left to `Outbox`. */
  get inputError() {
    const message = this.#message;
    return message?.type === "error" && message.code === "bad_hand" ? message.message : undefined;
  }

  /** @param {HandInput} hand */
  getPoints(hand) {
    return this.#pointsByHand.get(JSON.stringify(hand));
  }

  /** Requests a preview of the current fields, now or after the request in flight. */
  async scheduleRequest() {
    if (this.#isThrottled) return;
    const response = this.#sendRequest();
    if (!response) return;
    this.#isThrottled = true;
    await Promise.all([response, sleep(MIN_REQUEST_INTERVAL_MS)]);
    this.#isThrottled = false;
    this.scheduleRequest();
  }

  /** Resolves once the current fields have a response, on a timeout, or at once if offline. */
  async waitForResponse() {
    this.#sendRequest();
    if (this.#session.isConnected)
      await Promise.race([this.#latestRequest?.response, sleep(RESPONSE_TIMEOUT_MS)]);
  }

  /** Returns null if offline, or if the current fields were already sent. */
  #sendRequest() {
    const fields = this.#getFields();
    const key = JSON.stringify(fields);
    if (!this.#session.isConnected || key === this.#latestRequest?.key) return null;
    const response = this.#session.connection
      .sendRequest("preview_round", fields)
      .then((message) => {
        if (message.type !== "round_preview" && message.type !== "error") return;
        this.#latestResponse = { key, message };
        for (const { player, points } of message.type === "error" ? [] : message.hands) {
          const hand = fields.hands.find((candidate) => candidate.player === player);
          if (hand) this.#pointsByHand.set(JSON.stringify(hand), points);
        }
        this.#onResponse();
      });
    this.#latestRequest = { key, response };
    return response;
  }
}

/** @param {number} durationMs */
function sleep(durationMs) {
  return new Promise((resolve) => setTimeout(resolve, durationMs));
}
