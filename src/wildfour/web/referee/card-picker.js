// The dialog in which cards are tapped: a colour, then a face.

import { COLOR_NAMES, getCardName } from "../art/card-names.js";
import { COLORS, createCardImage, createColorSymbol } from "../art/cards.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, findElement, h, renderIfChanged, setChildren } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { announce } from "../lib/notifications.js";

/** @import { PlayedCard } from "../net/referee-protocol.js" */
/**
 * @typedef {object} CardField
 * @property {string} label
 * @property {PlayedCard[]} cards
 * @property {number} maxCount With 1, a new card replaces the old one.
 * @property {boolean} asksColor Whether a wild needs the colour that was named for it.
 */

const FACES = [..."0123456789SRD"];
const WILDS = ["W", "W4"];

let selectedColor = COLORS[0];

/** Edits `field.cards`, and closes once the field is full. @param {CardField} field */
export function openCardPicker(field) {
  const keypad = h("div", { class: "card-picker" });
  const chosenCards = h("div", { class: "chosen-cards" });

  /** @param {PlayedCard} playedCard */
  function addCard(playedCard) {
    field.cards = field.maxCount === 1 ? [playedCard] : [...field.cards, playedCard];
    if (field.cards.length === field.maxCount) return dialog.close();
    announce(formatPlayedCard(playedCard));
    renderFaces();
    findElement(keypad, `[data-key="${playedCard.card}"]`)?.focus({ preventScroll: true });
  }

  function renderFaces() {
    setChildren(chosenCards, field.cards.map(createPlayedCardImage));
    const faceButtons = () =>
      [...FACES.map((face) => selectedColor + face), ...WILDS].map((card) => {
        const needsColor = field.asksColor && WILDS.includes(card);
        const onclick = () => (needsColor ? renderColors(card) : addCard({ card, color: null }));
        const attributes = { class: null, "aria-label": getCardName(card), "data-key": card };
        return createButton(createCardImage(card), onclick, attributes);
      });
    renderIfChanged(keypad, selectedColor, () => [
      createColorButtons(selectedColor, (color) => {
        selectedColor = color;
        renderFaces();
      }),
      h("div", { class: "face-buttons" }, faceButtons()),
    ]);
  }

  /** @param {string} card */
  function renderColors(card) {
    const heading = h("h3", { tabindex: -1 }, _("Which colour was named?"));
    const buttons = createColorButtons(null, (color) => addCard({ card, color }));
    renderIfChanged(keypad, card, () => [heading, buttons]);
    heading.focus();
  }

  renderFaces();
  const doneButton = createButton(_("Done"), () => dialog.close(), { class: "button primary" });
  const footer = h("div", { class: "picker-footer" }, chosenCards, doneButton);
  const dialog = openDialog(field.label, [keypad, field.maxCount > 1 && footer]);
  return dialog;
}

/** Returns the card's image, with the colour that was named for it. @param {PlayedCard} card */
export function createPlayedCardImage({ card, color }) {
  const badge = color && h("i", { "data-color": color }, createColorSymbol(color));
  return h("span", { class: "played-card" }, createCardImage(card), badge);
}

/** @param {PlayedCard} playedCard */
export function formatPlayedCard({ card, color }) {
  return color ? `${getCardName(card)}, ${COLOR_NAMES[color]}` : getCardName(card);
}

/** @param {string | null} pressedColor @param {(color: string) => void} onSelect */
function createColorButtons(pressedColor, onSelect) {
  const buttons = COLORS.map((color) =>
    createButton([createColorSymbol(color), COLOR_NAMES[color]], () => onSelect(color), {
      class: null,
      "data-color": color,
      "data-key": color,
      "aria-pressed": pressedColor && color === pressedColor,
    }),
  );
  return h("div", { class: "color-buttons" }, buttons);
}
