// The draw and discard piles, the active colour, the direction and the pending penalty.

import { COLOR_NAMES, getCardName } from "../art/card-names.js";
import { CARD_BACK, createCardImage, createColorSymbol } from "../art/cards.js";
import { createButton, createSvg, h, renderIfChanged, setAttributes } from "../lib/dom.js";
import { _, ngettext } from "../lib/gettext.js";

/** @import { GameSnapshot } from "../net/protocol.js" */

const MAX_VISIBLE_DISCARDS = 4;
const ROTATION_DEGREES = [3, -7, 8, -3, 6, -9];

export class PilesView {
  #discardCount = 0;
  #deckCount = h("b", { class: "deck-count" });
  #directionIndicator = createDirectionIndicator();
  #activeColor = h("p", { class: "active-color" });
  #pendingPenalty = h("div", { class: "pending-penalty" });
  discards = h("div", { class: "discards", role: "img" });

  /** @param {(() => void) | null} onDraw Null makes the draw pile non-interactive. */
  constructor(onDraw) {
    const deckContent = [createCardImage(CARD_BACK), this.#deckCount];
    this.deck = onDraw
      ? createButton(deckContent, onDraw, { class: "deck", "data-debounce": true })
      : h("div", { class: "deck", role: "img" }, deckContent);
    const piles = h(
      "div",
      { class: "piles" },
      this.#directionIndicator,
      this.deck,
      this.discards,
      this.#pendingPenalty,
      this.#activeColor,
    );
    this.element = h("div", { class: "pile-area" }, piles);
  }

  /**
   * @param {GameSnapshot} game @param {boolean} wasCardPlayed Whether the top card is new, even if
   * it equals the previous one.
   */
  render(game, wasCardPlayed) {
    if (wasCardPlayed || this.topCard?.dataset.card !== game.top) this.#appendDiscard(game.top);
    const topImage = this.topCard?.querySelector("svg");
    const chosenColor = game.top[0] === "W" && game.color;
    if (topImage && chosenColor)
      setAttributes(topImage, { "data-color-chosen": true, "data-color": chosenColor });
    setAttributes(this.discards, {
      "aria-label": _("Top card: {card}", { card: getCardName(game.top) }),
    });
    const deckLabel = ngettext(
      "Draw pile, {count} card",
      "Draw pile, {count} cards",
      game.draw_count,
    );
    setAttributes(this.deck, { "aria-label": deckLabel });
    setAttributes(this.#directionIndicator, {
      "data-direction": game.direction,
      "aria-label": describeDirection(game),
    });
    setAttributes(this.element, { "data-color": game.color ?? "W" });
    this.#deckCount.textContent = String(game.draw_count);
    renderIfChanged(this.#activeColor, game.color, () =>
      game.color ? [createColorSymbol(game.color), COLOR_NAMES[game.color]] : _("Any colour"),
    );
    const penaltyLabel = ngettext("{count} card owed", "{count} cards owed", game.pending);
    const penaltyAttributes = { role: "img", "aria-label": penaltyLabel };
    renderIfChanged(
      this.#pendingPenalty,
      game.pending,
      () => game.pending > 0 && h("b", penaltyAttributes, `+${game.pending}`),
    );
  }

  get topCard() {
    return /** @type {HTMLElement | null} */ (this.discards.lastElementChild);
  }

  clear() {
    this.discards.replaceChildren();
  }

  /** @param {string} card */
  #appendDiscard(card) {
    const rotation = `${ROTATION_DEGREES[this.#discardCount++ % ROTATION_DEGREES.length]}deg`;
    this.discards.append(
      h("span", { "data-card": card, "--rotation": rotation }, createCardImage(card)),
    );
    if (this.discards.childElementCount > MAX_VISIBLE_DISCARDS)
      this.discards.firstElementChild?.remove();
  }
}

/** @param {GameSnapshot} game */
export function describeDirection({ direction }) {
  return direction === 1 ? _("Play goes clockwise.") : _("Play goes anticlockwise.");
}

/** Has two variants: a ring around the piles, and an icon for small containers. */
function createDirectionIndicator() {
  /** @param {string} className @param {number[]} angles @param {string} d */
  const createArrows = (className, angles, d) =>
    createSvg(
      "svg",
      { class: className, viewBox: "-50 -50 100 100", "aria-hidden": true },
      angles.map((angle) => createSvg("path", { d, transform: `rotate(${angle})` })),
    );
  return h(
    "div",
    { class: "direction-indicator", role: "img" },
    createArrows(
      "large",
      [55, 125, 235, 305],
      "M-14-45.9A48 48 0 0 1 14-45.9M10.8-50.2 14.4-45.8 9-43.4",
    ),
    createArrows("small", [0, 180], "M-35-15A38 38 0 0 1 34-17M38-38 35-15 13-22"),
  );
}
