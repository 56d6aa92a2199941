// Repeats the current turn and its countdown at the top of any dialog that covers the table.

import { setDialogBanner } from "../lib/dialogs.js";
import { h, setAttributes } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { CountdownTimer } from "./countdown-timer.js";

/** @import { GameSnapshot } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

/** @type {Set<(session: Session) => void>} Called after each update. */
export const turnListeners = new Set();

const label = h("p");
const countdownTimer = new CountdownTimer();
const banner = h("div", { class: "turn-status" }, label, countdownTimer.element);

/** Call it with every update. @param {Session} session */
export function renderTurnStatus(session) {
  const { game } = session.update;
  setDialogBanner(game && banner);
  countdownTimer.render(game?.countdown ?? null);
  if (game) label.textContent = describeTurn(session, game);
  setAttributes(banner, { "data-in-turn": isLocalTurn(session) });
  for (const listener of turnListeners) listener(session);
}

/**
 * Whether the table is waiting for a move from a player on this device.
 * @param {Session} session
 */
export function isLocalTurn(session) {
  const { game, room } = session.update;
  return game !== null && !game.result && !room.paused && session.isLocal(room.seats[game.turn]);
}

/** @param {Session} session @param {GameSnapshot} game */
export function describeTurn(session, game) {
  const { room } = session;
  if (room.paused) return _("The game is paused");
  if (game.result) return _("Round {round} is over.", { round: game.round });
  if (isLocalTurn(session) && session.localSeatedPlayers.length === 1) return _("Your turn");
  return _("{name}’s turn", { name: isolateName(room.seats[game.turn].name) });
}
