import { NETWORK_ERROR_MESSAGE } from "../lib/formatting.js";
import { language } from "../lib/gettext.js";

/** @typedef {"GET" | "POST" | "PATCH" | "DELETE"} Method */
/** @typedef {{body?: object, method?: Method, token?: string, key?: string}} RequestOptions */

const REQUEST_TIMEOUT_MS = 30_000;

/**
 * A failed request. `message` is for display. `code` is the protocol's error code, or null on a
 * network error.
 */
export class RequestError extends Error {
  /** @param {{code: string, message: string} | null | undefined} errorBody */
  constructor(errorBody) {
    super(errorBody?.message ?? NETWORK_ERROR_MESSAGE);
    this.code = errorBody?.code ?? null;
  }
}

/**
 * Returns the response's body as `format`, or null for status 204. Throws `RequestError` on
 * failure.
 * @param {string} path
 * @param {RequestOptions} options `token` identifies the device, and `key` is a group's secret.
 * @param {"json" | "blob"} format
 */
export async function sendHttpRequest(path, { body, method, token, key }, format = "json") {
  const url = new URL(path, location.origin);
  url.searchParams.set("language", language);
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(key && { "X-Group-Key": key }),
  };
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  const options = { method, headers, signal, body: JSON.stringify(body) };
  const response = await fetch(url, options).catch(throwNetworkError);
  if (!response.ok) throw new RequestError(await response.json().catch(() => null));
  return response.status === 204 ? null : response[format]().catch(throwNetworkError);
}

/** Sends a GET, or a POST if `body` is given. @param {string} path @param {object} [body] */
export function fetchJson(path, body) {
  return sendHttpRequest(path, { body, method: body ? "POST" : "GET" });
}

/** @returns {never} */
function throwNetworkError() {
  throw new RequestError(null);
}
