// Modal dialogs. `<dialog>` provides the focus trap, Escape handling and focus restoration.

import { createIcon } from "../art/icons.js";
import { createButton, h } from "./dom.js";
import { _ } from "./gettext.js";
import { attachNotifications } from "./notifications.js";

/** @import { Child } from "./dom.js" */

/** @type {HTMLElement | null} */
let banner = null;

/** Sets the element shown at the top of the topmost dialog. @param {HTMLElement | null} element */
export function setDialogBanner(element) {
  if (element !== banner) banner?.remove();
  banner = element;
  attachBanner();
}

/** The results dialog is excluded, because it has its own countdown. */
function attachBanner() {
  const dialog = [...document.querySelectorAll("dialog[open]:not(.results)")].at(-1);
  if (!dialog) banner?.remove();
  else if (banner && banner.parentElement !== dialog) dialog.prepend(banner);
}

/**
 * Opens a modal dialog, which is removed from the DOM when it closes.
 * @param {string} title @param {Child | Child[]} content @param {string} className
 */
export function openDialog(title, content, className = "") {
  const closeDialog = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: `dialog ${className}`,
      "aria-label": title,
      onclick: (event) => event.target === dialog && closeDialog(),
      onclose: () => {
        dialog.remove();
        attachBanner();
        attachNotifications();
      },
    },
    h(
      "div",
      { class: "dialog-header" },
      h("h2", {}, title),
      createButton(createIcon("close"), closeDialog, {
        class: "icon-button",
        "aria-label": _("Close"),
      }),
    ),
    h("div", { class: "dialog-body", tabindex: 0, role: "group", "aria-label": title }, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  attachBanner();
  attachNotifications();
  return dialog;
}

/**
 * Asks for confirmation of an irreversible action.
 * @param {{title: string, message: string, confirmLabel: string, cancelLabel: string}} texts
 * @param {() => void} onConfirm
 */
export function openConfirmDialog(texts, onConfirm) {
  const handleConfirm = () => {
    dialog.close();
    onConfirm();
  };
  const dialog = openDialog(texts.title, [
    h("p", {}, texts.message),
    h(
      "div",
      { class: "button-row" },
      createButton(texts.cancelLabel, () => dialog.close(), { autofocus: true }),
      createButton(texts.confirmLabel, handleConfirm, { class: "button primary" }),
    ),
  ]);
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
