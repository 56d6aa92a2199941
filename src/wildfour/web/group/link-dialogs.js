// The dialogs that show a group's link and a member's personal link.

import { createCopyField, createShareButton } from "../lib/copy-field.js";
import { openDialog } from "../lib/dialogs.js";
import { h, setChildren } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { saveCredentials } from "./credentials.js";

/** @import { GroupMember, SharedLink } from "../net/group-protocol.js" */
/** @import { GroupStore } from "./group-store.js" */

/** @param {GroupStore} store */
export function openInvitationDialog(store) {
  const texts = {
    title: _("Invite people"),
    instructions: _("Point a phone’s camera at the code, or send the link."),
    label: _("The group’s link"),
    note: _("The link is permanent. Whoever has it sees the standings and can ask to join."),
  };
  openLinkDialog(texts, fetchGroupLink(store, false));
}

/** @param {GroupStore} store @param {boolean} replace Whether to revoke the current link. */
export async function fetchGroupLink(store, replace) {
  /** @type {SharedLink} */
  const sharedLink = await store.sendRequest("POST", "/link", { replace });
  saveCredentials(store.page.id, { key: sharedLink.key });
  return sharedLink;
}

/** @param {GroupStore} store @param {GroupMember} member */
export function openPersonalLinkDialog(store, member) {
  const name = isolateName(member.name);
  const texts = {
    title: _("Move to a new phone"),
    instructions: _("Open this on the new phone, and {name} moves there.", { name }),
    label: _("Personal link"),
    note: _("Keep it to yourself. It works once, and replaces any earlier personal link."),
  };
  openLinkDialog(texts, store.sendRequest("POST", `/members/${member.id}/link`, {}));
}

/**
 * @param {{title: string, instructions: string, label: string, note: string}} texts
 * @param {Promise<SharedLink>} linkPromise
 */
function openLinkDialog(texts, linkPromise) {
  const content = h("div", { class: "group-link" }, _("Loading…"));
  /** @param {SharedLink} sharedLink */
  const showLink = ({ link, qr, shared }) => {
    const localNotice = [
      _("This link works only on this computer. To let phones on your Wi-Fi join, start with"),
      " ",
      h("code", {}, "wildfour serve --share"),
    ];
    setChildren(
      content,
      shared && h("img", { src: qr, alt: _("QR code of the link") }),
      h("p", {}, shared ? texts.instructions : localNotice),
      createCopyField(link, texts.label),
      shared && createShareButton(link),
      h("p", { class: "muted" }, texts.note),
    );
  };
  openDialog(texts.title, content);
  linkPromise.then(showLink, ({ message }) =>
    setChildren(content, h("p", { role: "alert" }, message)),
  );
}
