// Keyboard shortcuts. Every one of them can also be reached with Tab and Enter.

import { COLOR_NAMES } from "../art/card-names.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { formatList } from "../lib/formatting.js";
import { createSwitch } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { preferences, savePreferences } from "../lib/storage.js";

const NAVIGATION_KEYS = {
  "← →": _("Move through your cards"),
  "↑ ↓": _("Move through those you can play"),
  "↵": _("Play the card"),
  "R Y G B": formatList(Object.values(COLOR_NAMES), "disjunction"),
};
const LETTER_SHORTCUTS = {
  "+": _("Play the card, with another of its number to follow"),
  D: _("Draw, or take a penalty"),
  P: _("Pass"),
  X: _("Challenge"),
  U: _("Uno!"),
  C: _("Catch!"),
  J: _("Jump in!"),
  H: _("Hint"),
  S: _("Have a screen reader describe the table"),
  L: _("What happened"),
  R: _("Rules"),
  E: _("Say something"),
  M: _("Sound on or off"),
  "?": _("This list"),
};

/** @typedef {keyof typeof LETTER_SHORTCUTS} ShortcutKey */

/**
 * @param {Record<ShortcutKey, () => unknown>} commands
 * @param {() => void} focusHand Called for an arrow key pressed outside the hand.
 * @param {AbortSignal} signal
 */
export function bindShortcuts(commands, focusHand, signal) {
  /** @param {KeyboardEvent} event */
  const handleKeydown = (event) => {
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    const isInDialogOrInput =
      event.target instanceof Element && event.target.closest("dialog, input");
    if (hasModifier || isInDialogOrInput || event.repeat || event.defaultPrevented) return;
    if (document.querySelector("dialog[open]")) return;
    const command = event.key.startsWith("Arrow")
      ? focusHand
      : preferences.shortcuts && commands[/** @type {ShortcutKey} */ (event.key.toUpperCase())];
    if (!command) return;
    event.preventDefault();
    command();
  };
  addEventListener("keydown", handleKeydown, { signal });
}

export function openShortcutDialog() {
  const rows = Object.entries({ ...NAVIGATION_KEYS, ...LETTER_SHORTCUTS });
  const definitions = rows.flatMap(([key, description]) => [
    h("dt", {}, h("kbd", {}, key)),
    h("dd", {}, description),
  ]);
  openDialog(_("Keyboard"), [
    createSwitch(_("Letter shortcuts"), preferences.shortcuts, (shortcuts) =>
      savePreferences({ shortcuts }),
    ),
    h("dl", { class: "shortcut-list" }, definitions),
  ]);
}
