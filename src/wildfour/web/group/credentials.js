// This browser's credentials for each group. Each has its own key, so tabs cannot overwrite each
// other.

import { listKeys, loadItem, saveItem } from "../lib/storage.js";

/**
 * `token` identifies this device, and `key` is the secret of the group's link.
 * @typedef {{name?: string, token?: string, key?: string}} Credentials
 */

const KEY_PREFIX = "group.";

/** @type {Map<string, Credentials>} Used while `localStorage` is blocked. */
const credentialsByGroupId = new Map();

export function listGroupIds() {
  return listKeys(KEY_PREFIX);
}

/** @param {string} groupId @returns {Credentials} */
export function loadCredentials(groupId) {
  return loadItem(KEY_PREFIX + groupId, credentialsByGroupId.get(groupId) ?? {});
}

/** Stores the defined fields of `changes`. @param {string} groupId @param {Credentials} changes */
export function saveCredentials(groupId, changes) {
  const previous = loadCredentials(groupId);
  const { name = previous.name, token = previous.token, key = previous.key } = changes;
  credentialsByGroupId.set(groupId, { name, token, key });
  saveItem(KEY_PREFIX + groupId, { name, token, key });
}

/** @param {string} groupId */
export function deleteCredentials(groupId) {
  credentialsByGroupId.delete(groupId);
  saveItem(KEY_PREFIX + groupId, null);
}
