import { createButton, h, setChildren } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { fetchJson } from "../net/http.js";

/**
 * Fetches JSON from `path`. Until that succeeds, `container` shows `loadingText`, or the error and
 * a button that retries.
 * @param {string} path @param {HTMLElement} container @param {string} loadingText
 */
export async function fetchWithRetry(path, container, loadingText) {
  const status = h("p", { class: "muted", role: "status", tabindex: -1 });
  setChildren(container, status);
  for (;;) {
    status.textContent = loadingText;
    try {
      return await fetchJson(path);
    } catch (error) {
      status.textContent = /** @type {Error} */ (error).message;
      await new Promise((resolve) => status.after(createButton(_("Try again"), resolve)));
      status.focus();
      status.nextElementSibling?.remove();
    }
  }
}
