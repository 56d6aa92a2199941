// The HTTP calls for groups. docs/groups.md specifies them.

import { showToast } from "../lib/notifications.js";
import { RequestError, sendHttpRequest } from "../net/http.js";
import { loadCredentials } from "./credentials.js";

/** @import { Credentials } from "./credentials.js" */
/** @import { Method } from "../net/http.js" */

/**
 * Returns the JSON response, or null for status 204. Throws `RequestError` on failure.
 * @param {Credentials} credentials @param {Method} method @param {string} path
 * @param {object} [body]
 */
export function requestJson({ token, key }, method, path, body) {
  return sendHttpRequest(path, { method, body, token, key });
}

/**
 * Calls `requestJson` with the stored credentials, for a path relative to the group's.
 * @param {string} groupId @param {Method} method @param {string} path @param {object} [body]
 */
export function callGroup(groupId, method, path, body) {
  return requestJson(loadCredentials(groupId), method, `/api/groups/${groupId}${path}`, body);
}

/** @param {string} groupId @param {string} fileName */
export function fetchGroupFile(groupId, fileName) {
  return sendHttpRequest(`/api/groups/${groupId}/${fileName}`, loadCredentials(groupId), "blob");
}

/**
 * Returns whether `action` succeeded. A `RequestError` is shown in a toast.
 * @param {() => Promise<unknown>} action
 */
export async function tryRequest(action) {
  try {
    await action();
    return true;
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    showToast(error.message);
    return false;
  }
}

/**
 * Returns an event handler that calls `tryRequest`, and ignores events while `action` is pending.
 * The control is not disabled meanwhile, because it would lose the focus.
 * @param {() => Promise<unknown>} action
 */
export function createRequestHandler(action) {
  let isPending = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isPending) return;
    isPending = true;
    await tryRequest(action).finally(() => (isPending = false));
  };
}
