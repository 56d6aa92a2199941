import { h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";

/** @import { Joinable } from "../room/invitation.js" */

/**
 * Returns the QR code and the address, followed by `codeElement`.
 * @param {Joinable} session @param {HTMLElement} codeElement
 */
export function createDisplayInvitation({ welcome, connection, tableUrl }, codeElement) {
  const qrCode = h("img", {
    src: `${connection.path}/qr.svg`,
    alt: _("QR code of the table’s link"),
  });
  const sharingHint = h(
    "p",
    {},
    _("This link works only on this computer. To let phones on your Wi-Fi join, start with"),
    " ",
    h("code", {}, "wildfour serve --share"),
  );
  return [
    welcome.shared ? [h("h2", {}, _("Scan to join")), qrCode] : [sharingHint],
    h("p", {}, _("Or type the code at")),
    h("b", { class: "display-address" }, new URL(tableUrl).host),
    codeElement,
  ].flat();
}
