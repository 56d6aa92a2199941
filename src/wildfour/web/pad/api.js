// The HTTP calls for score pads. docs/pad-protocol.md specifies them.

import { loadCredentials } from "../group/credentials.js";
import { saveToken } from "../net/connection.js";
import { sendHttpRequest } from "../net/http.js";

/** @import { MemberLink, NewPad, PadAccess } from "../net/pad-protocol.js" */

/** Creates a pad that this browser hosts, and returns its id. @param {NewPad} body */
export async function createPad(body) {
  const credentials = body.group ? loadCredentials(body.group) : {};
  /** @type {PadAccess} */
  const { pad, token } = await sendHttpRequest("/api/pads", {
    method: "POST",
    body,
    ...credentials,
  });
  saveToken(pad, token);
  return pad;
}

/**
 * Puts the pad in `group`. Players who are not in `links` are linked to members by name.
 * @param {string} padId @param {string} group @param {MemberLink[]} links
 */
export function linkPadToGroup(padId, group, links) {
  const options = { body: { group, links }, ...loadCredentials(group) };
  return sendHttpRequest(`/p/${padId}/group`, { method: "POST", ...options });
}
