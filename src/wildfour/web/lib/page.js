// Document-level state: the current screen and the title.

import { closeDialogs, openDialog } from "./dialogs.js";
import { createButton, findElement, h, setChildren } from "./dom.js";
import { NETWORK_ERROR_MESSAGE, PRODUCT_NAME } from "./formatting.js";
import { _ } from "./gettext.js";
import { attachNotifications, clearToasts } from "./notifications.js";

const screenContainer = /** @type {HTMLElement} */ (findElement(document, "#screen"));

/** @param {HTMLElement} screen */
export function showScreen(screen) {
  if (screen.isConnected) return;
  const isFirstScreen = !screenContainer.firstChild;
  closeDialogs();
  setChildren(screenContainer, screen);
  clearToasts();
  attachNotifications();
  scrollTo(0, 0);
  const heading = findElement(screen, "h1");
  if (isFirstScreen || !heading) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

/** @param {string} [subject] */
export function setTitle(subject) {
  document.title = subject ? `${subject} · ${PRODUCT_NAME}` : PRODUCT_NAME;
}

/**
 * Awaits a dynamic import. On failure it offers a reload, because browsers cache a failed import.
 * @template Module @param {Promise<Module>} modulePromise
 */
export async function awaitModule(modulePromise) {
  try {
    return await modulePromise;
  } catch (error) {
    closeDialogs();
    openDialog(_("Waiting for the connection"), [
      h("p", {}, NETWORK_ERROR_MESSAGE),
      createButton(_("Try again"), () => location.reload()),
    ]);
    throw error;
  }
}
