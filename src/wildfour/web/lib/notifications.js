// Transient notifications: screen reader announcements, toasts and the offline notice.

import { appendTemporarily } from "./animation.js";
import { h } from "./dom.js";
import { _ } from "./gettext.js";

const ANNOUNCEMENT_LIFETIME_MS = 15_000;
const liveRegion = h("div", { class: "visually-hidden", id: "live-region", "aria-live": "polite" });
const toastContainer = h("div", { class: "toasts", role: "alert" });
const OFFLINE_MESSAGE = _("Connection lost. Reconnecting…");
export const offlineNotice = h("p", { class: "offline-notice" }, OFFLINE_MESSAGE);

/**
 * Moves the notifications into the last container in document order. An open dialog takes
 * precedence, because it makes the rest of the page inert.
 */
export function attachNotifications() {
  const parent = [...document.querySelectorAll("body, [data-toast-container], dialog[open]")].at(
    -1,
  );
  if (!parent || liveRegion.parentElement === parent) return;
  clearAnnouncements(); // Some screen readers repeat the content of a moved live region.
  parent.append(liveRegion, toastContainer);
}

/** Appends `sentences` to the live region. @param {string[]} sentences */
export function announce(...sentences) {
  if (sentences.length)
    appendTemporarily(liveRegion, h("p", {}, sentences.join(" ")), ANNOUNCEMENT_LIFETIME_MS);
}

/** @param {boolean} isConnected */
export function showConnectionStatus(isConnected) {
  if (isConnected !== offlineNotice.isConnected) return;
  announce(isConnected ? _("Connected again.") : OFFLINE_MESSAGE);
  if (isConnected) offlineNotice.remove();
  else document.body.append(offlineNotice);
}

export function clearAnnouncements() {
  liveRegion.replaceChildren();
}

export function clearToasts() {
  toastContainer.replaceChildren();
}

/**
 * Shows and announces `sentence`, for a time that grows with its length.
 * @param {string} sentence
 */
export function showToast(sentence) {
  clearToasts();
  appendTemporarily(
    toastContainer,
    h("p", { class: "toast" }, sentence),
    2500 + 50 * sentence.length,
  );
}
