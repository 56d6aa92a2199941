import { createIcon } from "../art/icons.js";
import { createCopyField, createShareButton } from "../lib/copy-field.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { LobbyCodeRefresher } from "./lobby-code.js";

/** @import { Session } from "../net/session.js" */
/** @typedef {Pick<Session, "welcome" | "tableUrl"> & {connection: {path: string}}} Joinable */

/** Returns the table's link, QR code and lobby code. @param {Joinable} session */
export function createInvitation(session) {
  const { welcome, connection, tableUrl } = session;
  const televisionButton = createButton([createIcon("television"), _("Show on a television")], () =>
    openTelevisionDialog(session),
  );
  const [linkInput, copyButton] = createCopyField(tableUrl, _("The table’s link"));
  if (!welcome.shared) {
    const instructions = h(
      "p",
      { class: "muted" },
      _("This link works only on this computer. To let phones on your Wi-Fi join, start with"),
      " ",
      h("code", {}, "wildfour serve --share"),
    );
    const children = [instructions, linkInput, copyButton, televisionButton];
    return h("div", { class: "invite without-qr-code" }, children);
  }
  const qrCode = h("img", {
    src: `${connection.path}/qr.svg`,
    alt: _("QR code of the table’s link"),
  });
  return h(
    "div",
    { class: "invite" },
    qrCode,
    h("p", { class: "muted" }, _("Point a phone’s camera at the code, or send the link.")),
    linkInput,
    createShareButton(tableUrl) ?? copyButton,
    h("div", { class: "button-row" }, createLobbyCode(connection.path), televisionButton),
  );
}

/** Returns an element that renews the code while it is in the document. @param {string} path */
function createLobbyCode(path) {
  const codeElement = h("b", { translate: "no" });
  const refresher = new LobbyCodeRefresher(path, () => {
    codeElement.textContent = refresher.code || "…";
    if (!codeElement.isConnected) refresher.stop();
  });
  refresher.start();
  return h("p", { class: "lobby-code muted" }, _("Table code"), " ", codeElement);
}

/** @param {Joinable} session */
export function openTelevisionDialog({ welcome, connection, tableUrl }) {
  const address = `${new URL(tableUrl).host}/tv`;
  const linkAttributes = { href: `${connection.path}/tv`, target: "_blank", class: "button" };
  const explanation = _("A television shows the table and the scores, but nobody’s cards.");
  openDialog(_("Show on a television"), [
    h("p", { class: "muted" }, explanation),
    welcome.shared &&
      h("p", {}, _("Open {address} on the television, and type the code.", { address })),
    welcome.shared && createLobbyCode(connection.path),
    h("a", linkAttributes, _("Use this device as the display")),
  ]);
}
