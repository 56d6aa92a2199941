// Persistent messages above the screen: alerts for this device, and requests that await its
// response.

import { createIcon } from "../art/icons.js";
import { createButton, h, renderIfChanged } from "../lib/dom.js";
import { formatClockTime, isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { announce, showToast } from "../lib/notifications.js";
import { awaitModule } from "../lib/page.js";
import { signalTurn } from "../lib/sound.js";

/** @import { Session } from "../net/session.js" */

/**
 * A banner without `isUrgent` can be dismissed.
 * @typedef {{text: string, action?: {label: string, onClick: () => unknown}, isUrgent?: boolean}}
 * Banner
 */

/** @type {Map<string, {isDismissed: boolean}>} The banners that apply now, by their text. */
let statesByText = new Map();

/** Announces each banner that is new in this update. @param {Session} session */
export function announceBanners(session) {
  const banners = listBanners(session);
  const newBanners = banners.filter(({ text }) => !statesByText.has(text));
  statesByText = new Map(
    banners.map(({ text }) => [text, statesByText.get(text) ?? { isDismissed: false }]),
  );
  if (!newBanners.length) return;
  const isBehindDialog = document.querySelector("dialog[open]:not(:has(.banners))");
  (isBehindDialog ? showToast : announce)(newBanners.map(({ text }) => text).join(" "));
  if (newBanners.some(({ isUrgent }) => isUrgent)) signalTurn();
}

/** @param {HTMLElement} container @param {Session} session */
export function renderBanners(container, session) {
  const banners = listBanners(session).filter(({ text }) => !statesByText.get(text)?.isDismissed);
  banners.sort((a, b) => Number(b.isUrgent ?? false) - Number(a.isUrgent ?? false));
  renderIfChanged(container, banners, () => banners.map(createBanner));
}

/** @param {Banner} banner */
function createBanner({ text, action, isUrgent }) {
  const dismissBanner = () => {
    statesByText.set(text, { isDismissed: true });
    for (const element of document.querySelectorAll(".banner"))
      if (element.firstChild?.textContent === text) element.remove();
  };
  return h(
    "div",
    { class: "banner", "data-urgent": isUrgent },
    h("p", {}, text),
    action &&
      createButton(action.label, action.onClick, { "data-key": text, "data-debounce": true }),
    !isUrgent &&
      createButton(createIcon("close"), dismissBanner, {
        class: "icon-button",
        "aria-label": _("Dismiss"),
        "data-debounce": true,
      }),
  );
}

/** @param {Session} session @returns {Banner[]} */
function listBanners(session) {
  const { update, room, host, isHost } = session;
  const banners = [...listAlerts(session), ...(isHost ? listHostRequests(session) : [])];
  if (update.nudge_ms && host && !isHost) {
    const name = isolateName(host.name);
    banners.push({ text: _("Unless {name} answers soon, someone else becomes host.", { name }) });
  }
  // During a round the prompt reports the pause. Between rounds it names the winner.
  if (room.paused && room.stage === "round_over") {
    const resumeAction = {
      label: _("Resume"),
      onClick: () => session.sendRequest("pause", { paused: false }),
    };
    banners.push({ text: _("The game is paused"), action: isHost ? resumeAction : undefined });
  }
  if (update.game && update.last_match)
    banners.push({ text: _("The lobby is open for a rematch. Join it when you are ready.") });
  const lastRoundText = describeLastRound(session);
  if (lastRoundText) banners.push({ text: lastRoundText });
  return banners;
}

/** Returns null unless the host has called or scheduled the last round. @param {Session} session */
export function describeLastRound({ room, lastRoundDeadline }) {
  if (room.stage === "match_over") return null;
  if (room.last_round)
    return room.stage === "playing"
      ? _("This is the last round.")
      : _("The next round is the last.");
  if (!lastRoundDeadline) return null;
  const time = formatClockTime(lastRoundDeadline);
  return _("The round in play at {time} is the last.", { time });
}

/** @param {Session} session @returns {Banner[]} */
function listAlerts(session) {
  const stayAction = { label: _("I’m here"), onClick: () => session.sendRequest("stay") };
  const withdrawAction = {
    label: _("Cancel"),
    onClick: () => session.sendRequest("claim_seat", { player: null }),
  };
  /** @type {Record<string, Banner["action"]>} */
  const actionsByCode = { nudged: stayAction, idle: stayAction, claim_pending: withdrawAction };
  return (session.update.alerts ?? []).map(({ code, text }) => ({
    text,
    action: actionsByCode[code],
    isUrgent: code in actionsByCode,
  }));
}

/**
 * Claims for seats, newcomers who need approval, and watchers who can be dealt in.
 * @param {Session} session @returns {Banner[]}
 */
function listHostRequests(session) {
  const { update, room } = session;
  const claims = room.seats.flatMap((player) =>
    (update.claims ?? [])
      .filter((claim) => claim.player === player.id)
      .map((claim) => ({
        text: _("Someone asks for {name}’s seat, with the code {code}.", {
          name: isolateName(player.name),
          code: claim.code,
        }),
        action: {
          label: _("Answer"),
          onClick: async () =>
            (await awaitModule(import("./seat-transfer.js"))).openClaimDialog(
              session,
              claim,
              player,
            ),
        },
        isUrgent: true,
      })),
  );
  const newcomers = room.watchers
    .filter(
      ({ watch_reason, away }) => room.stage === "lobby" && watch_reason === "approval" && !away,
    )
    .map(({ id, name }) => ({
      text: _("{name} is waiting for a seat.", { name: isolateName(name) }),
      action: {
        label: _("Give a seat"),
        onClick: () => session.sendRequest("sit", { player: id }),
      },
    }));
  const latecomers = room.watchers
    .filter((player) => room.stage === "round_over" && session.canDealIn(player) && !player.away)
    .map(({ id, name }) => ({
      text: _("{name} is watching.", { name: isolateName(name) }),
      action: {
        label: _("Deal in"),
        onClick: () => session.sendRequest("deal_in", { player: id }),
      },
    }));
  return [...claims, ...newcomers, ...latecomers];
}
