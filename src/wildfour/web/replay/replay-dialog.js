// A replay in a dialog over its table, because a phone suspends the WebSocket of a background tab.

import { createIcon } from "../art/icons.js";
import { closeDialogs, openDialog } from "../lib/dialogs.js";
import { createButton, h, setChildren } from "../lib/dom.js";
import { _, pgettext } from "../lib/gettext.js";
import { announce, showToast } from "../lib/notifications.js";
import { isLocalTurn, turnListeners } from "../table/turn-status.js";
import { ReplayPlayer } from "./replay-player.js";
import { fetchWithRetry } from "./retry.js";

/** @import { Session } from "../net/session.js" */

/** @param {Session} session @param {string} replayId */
export async function openReplayDialog(session, replayId) {
  const content = h("div", { class: "replay-content" });
  const dialog = openDialog(pgettext("noun", "Replay"), content, "replay-dialog");
  const backButton = createButton([createIcon("back"), _("Back to the match")], closeDialogs);
  dialog.querySelector(".dialog-header .icon-button")?.replaceWith(backButton);
  backButton.focus();
  watchTable(session, dialog);

  const replay = await fetchWithRetry(`/r/${replayId}/frames.json`, content, _("Loading…"));
  if (!dialog.open) return;
  // The host's own origin may be localhost, which nobody else can open.
  const { origin } = new URL(session.welcome.link ?? location.href);
  const readerSeats = session.update.views.map(({ seat }) => seat);
  const player = new ReplayPlayer(replayId, replay, origin, readerSeats);
  dialog.querySelector("h2")?.replaceChildren(player.title);
  setChildren(content, player.panels);
  content.parentElement?.after(player.controls);
  dialog.addEventListener("keydown", (event) => player.handleKey(event));
  dialog.addEventListener("close", () => player.pause());
}

/**
 * Reports a new deal in `dialog`, and closes it when a local player's countdown starts.
 * @param {Session} session @param {HTMLDialogElement} dialog
 */
function watchTable(session, dialog) {
  const dealNotice = h("p", { class: "deal-notice", hidden: true });
  dialog.querySelector(".dialog-header")?.after(dealNotice);
  const hasLocalCountdown = () => isLocalTurn(session) && Boolean(session.update.game?.countdown);
  let previousRound = session.update.game?.round;
  let hadLocalCountdown = hasLocalCountdown();
  const handleUpdate = () => {
    const round = session.update.game?.round;
    if (round && round !== previousRound) {
      dealNotice.hidden = false;
      dealNotice.textContent = _("Round {round} has begun.", { round });
      announce(dealNotice.textContent);
    }
    if (hasLocalCountdown() && !hadLocalCountdown) {
      closeDialogs();
      showToast(dealNotice.hidden ? _("Your turn") : dealNotice.textContent);
    }
    previousRound = round;
    hadLocalCountdown = hasLocalCountdown();
  };
  turnListeners.add(handleUpdate);
  dialog.addEventListener("close", () => turnListeners.delete(handleUpdate));
}
