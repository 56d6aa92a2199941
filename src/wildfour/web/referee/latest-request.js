import { fetchJson } from "../net/http.js";

/** @import { RequestError } from "../net/http.js" */

/**
 * Returns a function that posts `body` to `path`, and calls back unless it has been called again
 * since. A null `body` only discards the pending response.
 * @param {string} path
 * @returns {(body: object | null, onResult?: (result: any) => void,
 *   onError?: (error: RequestError) => void) => void}
 */
export function createLatestRequester(path) {
  let requestCount = 0;
  return (body, onResult, onError) => {
    const requestNumber = ++requestCount;
    if (!body) return;
    fetchJson(path, body).then(
      (result) => requestNumber === requestCount && onResult?.(result),
      (error) => requestNumber === requestCount && onError?.(error),
    );
  };
}
