// Buttons that the lobby, the menu and the final scores share. Their modules load on first use.

import { createIcon } from "../art/icons.js";
import { createButton } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { awaitModule } from "../lib/page.js";

/** @import { Session } from "../net/session.js" */

/** Returns null for a guest at a table with no group. @param {Session} session */
export function createGroupButton(session) {
  const { room, isHost, connection } = session;
  if (!room.group && !isHost) return null;
  const openGroup = async () => {
    const { openTableGroup } = await awaitModule(import("../group/seating.js"));
    openTableGroup(connection.tableId, session.welcome.token);
  };
  const label = room.group ? _("Open the group") : _("Keep this table as a group");
  return createButton([createIcon("people"), label], openGroup, {
    class: "button group-button",
    "data-key": "group",
    "data-debounce": true,
  });
}

/** @param {Session} session */
export function createHostToolsButton(session) {
  if (!session.isHost || session.room.stage === "match_over") return null;
  const openTools = async () =>
    (await awaitModule(import("./host-tools.js"))).openHostTools(session);
  return createButton([createIcon("crown"), _("Host tools")], openTools, { "data-key": "tools" });
}
