// The calls that connect a table with its group.

import { saveToken } from "../net/connection.js";
import { callGroup, requestJson, tryRequest } from "./api.js";
import { loadCredentials, saveCredentials } from "./credentials.js";

/** @import { GroupAccess, GroupPage } from "../net/group-protocol.js" */

/**
 * Opens the page of the table's group. If it has none, the host's call creates one.
 * @param {string} tableId @param {string} tableToken
 */
export function openTableGroup(tableId, tableToken) {
  return tryRequest(async () => {
    /** @type {GroupAccess} */
    const access = await requestJson({ token: tableToken }, "POST", `/t/${tableId}/group`, {});
    if (!(await hasMemberToken(access.group))) saveCredentials(access.group, access);
    location.assign(`/g/${access.group}`);
  });
}

/**
 * Saves `tableToken` as this browser's token for the group, if the group adopted it when it was
 * made from the table. Otherwise a founding member who only closes the tab would be a stranger.
 * @param {string} groupId @param {string} tableToken
 */
export async function saveFoundingToken(groupId, tableToken) {
  if (loadCredentials(groupId).token) return;
  /** @type {GroupPage | null} */
  const page = await requestJson({ token: tableToken }, "GET", `/api/groups/${groupId}`).catch(
    () => null,
  );
  if (page?.you.length) saveCredentials(groupId, { name: page.name, token: tableToken });
}

/**
 * Seats this device's members, and returns whether that succeeded.
 * @param {string} groupId @param {string} tableId
 */
export function seatGroupMembers(groupId, tableId) {
  const credentials = loadCredentials(groupId);
  return tryRequest(async () => {
    await requestJson(credentials, "POST", `/t/${tableId}/seat`, {});
    saveToken(tableId, /** @type {string} */ (credentials.token));
  });
}

/** @param {string} groupId */
async function hasMemberToken(groupId) {
  if (!loadCredentials(groupId).token) return false;
  /** @type {GroupPage | null} */
  const page = await callGroup(groupId, "GET", "").catch((error) => {
    if (error.code !== "no_such_group") throw error;
    return null;
  });
  return Boolean(page?.you.length);
}
