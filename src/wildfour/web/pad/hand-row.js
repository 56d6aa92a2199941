// One player's row in the entry dialog.

import { createButton, h, renderIfChanged, setAttributes, setChildren } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { createCardImages, createPlayerLabel } from "./components.js";
import { isHandEmpty } from "./hand-input.js";

/** @import { HandInput, PadPlayer } from "../net/pad-protocol.js" */
/** @import { InputMode } from "./hand-input.js" */
/** @import { PadSession } from "./pad-session.js" */
/**
 * @typedef {object} HandRowHandlers
 * @property {() => void} onSelect
 * @property {(text: string) => void} onTextInput
 * @property {() => void} onEnter
 */

/** @param {PadSession} session @param {PadPlayer} player @param {HandRowHandlers} handlers */
export function createHandRow(session, player, { onSelect, onTextInput, onEnter }) {
  const content = h("div", { class: "card-row", id: `hand-${player.id}` });
  const pointsLabel = h("b", { class: "hand-points", id: `hand-points-${player.id}` });
  const selectButton = createButton(createPlayerLabel(session, player), onSelect, {
    class: "pad-player",
    "aria-describedby": `${content.id} ${pointsLabel.id}`,
  });
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "text",
    maxlength: 200,
    // Translators: an example of typed cards. Use a word for Skip that the pad accepts.
    placeholder: _("7 7 skip +4"),
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-label": _("Cards or total of {name}", { name: player.name }),
    onfocus: onSelect,
    oninput: () => onTextInput(input.value),
    onkeydown: (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      onEnter();
    },
  });
  const element = h("li", {}, selectButton, h("div", {}, content, input), pointsLabel);

  /**
   * @param {HandInput} hand @param {InputMode} mode @param {boolean} isSelected
   * @param {number | undefined} points Undefined until the server has evaluated `hand`.
   */
  function render(hand, mode, isSelected, points) {
    const isTyping = mode === "text";
    const { cards = [], text = "" } = hand;
    setAttributes(element, { "data-selected": isSelected });
    setAttributes(selectButton, { "aria-pressed": isSelected, tabindex: isTyping ? -1 : null });
    input.hidden = !isTyping;
    if (input.value !== text) input.value = text;
    renderIfChanged(content, [cards, hand.points, isTyping || text], () => [
      ...createCardImages(session, cards),
      hand.points != null && h("b", { class: "hand-chip" }, hand.points),
      !isTyping && text && h("b", { class: "hand-chip" }, text),
    ]);
    // The previous value stays, dimmed, until the next one arrives.
    setAttributes(pointsLabel, { "data-stale": points === undefined });
    if (points !== undefined || isHandEmpty(hand) || !session.isConnected)
      setChildren(pointsLabel, points);
  }

  return { element, input, render };
}
