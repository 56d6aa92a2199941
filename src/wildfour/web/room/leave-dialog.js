// Leaving a table: player selection, confirmation, and the pending state while disconnected.

import { openConfirmDialog, openDialog } from "../lib/dialogs.js";
import { createButton, h } from "../lib/dom.js";
import { formatList, isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";

/** @import { Player } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

const RESPONSE_TIMEOUT_MS = 1500;

/** Asks who is leaving if the device has several people, then confirms. @param {Session} session */
export function promptToLeave(session) {
  const { localPlayers } = session;
  if (localPlayers.length === 1) return confirmLeave(session, localPlayers);
  /** @param {string} label @param {Player[]} players */
  const createOption = (label, players) =>
    createButton(label, () => {
      dialog.close();
      confirmLeave(session, players);
    });
  const dialog = openDialog(_("Who is leaving?"), [
    ...localPlayers.map((player) => createOption(player.name, [player])),
    createOption(_("Everyone on this device"), localPlayers),
  ]);
}

/** @param {Session} session @param {Player[]} players Some or all of `session.localPlayers`. */
export function confirmLeave(session, players) {
  const names = formatList(players.map(({ name }) => isolateName(name)));
  const isShared = session.localPlayers.length > 1;
  const texts = {
    title: isShared ? _("{names}: leave the table?", { names }) : _("Leave the table?"),
    message: _("You give up your seat. In a match, a bot takes over your cards."),
    confirmLabel: _("Leave"),
    cancelLabel: _("Stay"),
  };
  openConfirmDialog(texts, () => removePlayers(session, players));
}

/** @param {Session} session @param {Player[]} players */
async function removePlayers(session, players) {
  /** @type {HTMLDialogElement | undefined} */
  let pendingDialog;
  const timerId = setTimeout(() => (pendingDialog = openPendingDialog()), RESPONSE_TIMEOUT_MS);
  await Promise.all(players.map(({ id }) => session.sendRequest("remove", { player: id })));
  clearTimeout(timerId);
  pendingDialog?.close();
  if (!session.localPlayers.length) location.assign("/");
}

function openPendingDialog() {
  return openDialog(_("Waiting for the connection"), [
    h("p", {}, _("You have not left yet. Keep this page open, and you will once it is back.")),
    h("a", { href: "/", class: "button" }, _("Front page")),
  ]);
}
