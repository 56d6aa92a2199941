// The entry points of the chat, whose modules load on first use.

import { createIcon } from "../art/icons.js";
import { createButton } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { awaitModule } from "../lib/page.js";

/** @import { Session } from "../net/session.js" */

/** @param {Session} session */
export function loadChat(session) {
  return (session.chat ??= awaitModule(import("./chat-panel.js")).then(({ createChatPanel }) =>
    createChatPanel(session),
  ));
}

/** @param {Session} session */
export async function toggleChat(session) {
  (await loadChat(session)).toggle();
}

/** @param {Session} session */
export function createChatButton(session) {
  return createButton(createIcon("chat"), () => toggleChat(session), {
    class: "icon-button chat-button",
    "aria-label": _("Say something"),
    "aria-describedby": "chat-unread",
    title: _("Say something"),
  });
}
