// The player's hand, laid out so that every card is readable and tappable at any hand size.

import { getCardName } from "../art/card-names.js";
import { createCardImage } from "../art/cards.js";
import { h, setAttributes } from "../lib/dom.js";
import { _, ngettext } from "../lib/gettext.js";

const MARGIN_PIXELS = 12;
const TOP_PADDING_PIXELS = 22; // Space for the offset of a playable card.
const MIN_VISIBLE_WIDTH = 30;
const MIN_VISIBLE_HEIGHT = 44;
const MIN_CARD_WIDTH = 54;
const MAX_FANNED_CARDS = 16;

/**
 * Returns the layout with the widest cards that fit `maxHeight`, up to 20% narrower if that saves a
 * row. If `MIN_CARD_WIDTH` does not fit, the hand scrolls.
 * @param {number} cardCount @param {number} width @param {number} maxHeight
 * @param {number} maxCardWidth
 */
function chooseLayout(cardCount, width, maxHeight, maxCardWidth) {
  for (let cardWidth = maxCardWidth; ; cardWidth -= 2) {
    const layout = computeLayout(cardWidth, cardCount, width);
    if (cardWidth <= MIN_CARD_WIDTH) return layout;
    const compactLayout = computeLayout(
      Math.max(maxCardWidth * 0.8, MIN_CARD_WIDTH),
      cardCount,
      width,
    );
    if (layout.height <= maxHeight && layout.rowCount <= compactLayout.rowCount) return layout;
  }
}

/** @param {number} cardWidth @param {number} cardCount @param {number} width */
function computeLayout(cardWidth, cardCount, width) {
  const freeWidth = width - 2 * MARGIN_PIXELS - cardWidth;
  const maxColumnCount = Math.floor(freeWidth / Math.max(MIN_VISIBLE_WIDTH, cardWidth * 0.38)) + 1;
  const rowCount = Math.ceil(cardCount / Math.max(maxColumnCount, 1)) || 1;
  const columnCount = Math.ceil(cardCount / rowCount);
  const rowOffset = Math.max(MIN_VISIBLE_HEIGHT, cardWidth * 0.7);
  const height = TOP_PADDING_PIXELS + (rowCount - 1) * rowOffset + cardWidth * 1.5 + MARGIN_PIXELS;
  const columnOffset = Math.min(cardWidth * 0.86, freeWidth / Math.max(columnCount - 1, 1));
  return { cardWidth, rowCount, columnCount, columnOffset, rowOffset, height };
}

export class HandView {
  /** @type {HTMLButtonElement[]} */
  buttons = [];
  /** @type {HTMLButtonElement | undefined} Distinguishes the tapped card from an identical one. */
  lastTappedButton;

  /** @param {(card: string, button: HTMLElement) => void} onTap */
  constructor(onTap) {
    this.onTap = onTap;
    this.container = h("div", { class: "hand-cards" });
    this.element = h(
      "div",
      { class: "hand", role: "toolbar", onkeydown: (event) => this.#handleKeydown(event) },
      this.container,
    );
    new ResizeObserver(() => requestAnimationFrame(() => this.#applyLayout())).observe(
      this.element,
    );
  }

  /**
   * Reuses the buttons of retained cards, so that they transition to their new positions and keep
   * focus.
   * @param {string[]} cards @param {Set<string>} playableCards @param {boolean} isInTurn
   * @returns {HTMLElement[]} The buttons that are new.
   */
  render(cards, playableCards, isInTurn) {
    // A later read would force a layout, and new cards would transition from the origin.
    const width = this.element.clientWidth;
    const reusableButtons = this.#getReusableButtons(cards);
    this.buttons = cards.map((card) => {
      const index = reusableButtons.findIndex((button) => button.dataset.card === card);
      return index < 0 ? this.#createCardButton(card) : reusableButtons.splice(index, 1)[0];
    });
    for (const child of [...this.container.children]) {
      if (!this.buttons.some((button) => button === child)) child.remove();
    }
    const newButtons = this.buttons.filter((button) => !button.parentNode);
    for (const [index, button] of this.buttons.entries()) {
      if (newButtons.includes(button))
        this.container.insertBefore(button, this.container.children[index] ?? null);
      const isPlayable = playableCards.has(cards[index]);
      const card = getCardName(cards[index]);
      const label = isPlayable ? _("{card}, playable", { card }) : card;
      setAttributes(button, { "data-playable": isPlayable, "aria-label": label });
    }
    const handLabel = ngettext("Your hand: {count} card", "Your hand: {count} cards", cards.length);
    setAttributes(this.element, { "aria-label": handLabel, "data-in-turn": isInTurn });
    this.#applyLayout(width);
    const focusedButton = this.buttons.find((button) => button === document.activeElement);
    this.#setTabStop(focusedButton ?? this.defaultButton);
    return newButtons;
  }

  /** @param {string} card */
  findCardButton(card) {
    return [this.lastTappedButton, ...this.buttons].find(
      (button) => button?.isConnected && button.dataset.card === card,
    );
  }

  /** Discards the buttons, so that the next render treats every card as new. */
  clear() {
    this.buttons = [];
  }

  /** Highlights the card of a hint. @param {string | null} card */
  markHinted(card) {
    this.#setMarker("data-hinted", [card && this.findCardButton(card)]);
  }

  /** Raises `card` until the server responds. @param {string | null} card */
  markPending(card) {
    this.#setMarker("data-pending", [card && this.findCardButton(card)]);
  }

  /**
   * Marks the drawn cards, because the hand is sorted immediately.
   * @param {Element[]} drawnButtons
   */
  markDrawn(drawnButtons) {
    this.#setMarker("data-drawn", drawnButtons);
  }

  /** @param {string} attributeName @param {unknown[]} markedButtons */
  #setMarker(attributeName, markedButtons) {
    for (const button of this.buttons)
      button.toggleAttribute(attributeName, markedButtons.includes(button));
  }

  /** The notation of the card that has the focus, if any. */
  get focusedCard() {
    return this.buttons.find((button) => button === document.activeElement)?.dataset.card;
  }

  /** The card that takes the focus: the first playable one, or else the first. */
  get defaultButton() {
    return this.buttons.find((button) => "playable" in button.dataset) ?? this.buttons.at(0);
  }

  /** Of two identical cards, the tapped one is removed. @param {string[]} cards */
  #getReusableButtons(cards) {
    const card = this.lastTappedButton?.dataset.card;
    const previousCount = this.buttons.filter((button) => button.dataset.card === card).length;
    const wasPlayed = cards.filter((heldCard) => heldCard === card).length < previousCount;
    return this.buttons.filter((button) => !wasPlayed || button !== this.lastTappedButton);
  }

  /** @param {string} card */
  #createCardButton(card) {
    const button = h("button", { type: "button", "data-card": card, "data-debounce": true });
    button.append(h("span", {}, createCardImage(card)));
    button.onfocus = () => this.#setTabStop(button);
    button.onclick = () => {
      this.lastTappedButton = button;
      this.onTap(card, button);
    };
    return button;
  }

  /**
   * Roving tabindex: the hand is one tab stop, and arrow keys move within it.
   * @param {HTMLElement} [tabStop]
   */
  #setTabStop(tabStop) {
    for (const button of this.buttons) button.tabIndex = button === tabStop ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #handleKeydown(event) {
    const focusedIndex = this.buttons.findIndex((button) => button === event.target);
    const playableIndexes = this.buttons.flatMap((button, index) =>
      "playable" in button.dataset ? [index] : [],
    );
    const nextIndex = {
      ArrowLeft: focusedIndex - 1,
      ArrowRight: (focusedIndex + 1) % this.buttons.length,
      ArrowUp:
        playableIndexes.filter((index) => index < focusedIndex).at(-1) ??
        playableIndexes.at(-1) ??
        focusedIndex,
      ArrowDown:
        playableIndexes.find((index) => index > focusedIndex) ??
        playableIndexes.at(0) ??
        focusedIndex,
      Home: 0,
      End: -1,
    }[event.key];
    if (nextIndex === undefined) return;
    event.preventDefault();
    this.buttons.at(nextIndex)?.focus();
  }

  #applyLayout(width = this.element.clientWidth) {
    if (!width) return;
    const cardCount = this.buttons.length;
    const isLandscapePhone = innerHeight <= 500 && innerWidth > innerHeight;
    const maxHeight = innerHeight * (isLandscapePhone ? 0.39 : 0.3);
    const maxCardWidth = Math.round(
      Math.min(116, width * 0.25, innerHeight * (isLandscapePhone ? 0.2 : 0.135)),
    );
    const { cardWidth, rowCount, columnCount, columnOffset, rowOffset, height } = chooseLayout(
      cardCount,
      width,
      maxHeight,
      maxCardWidth,
    );
    setAttributes(this.element, {
      "--card-width": `${cardWidth}px`,
      "--hand-height": `${height}px`,
      "--max-hand-height": `${maxHeight}px`,
      "data-row-count": rowCount,
      "data-scrollable": height > maxHeight,
    });
    for (const [index, button] of this.buttons.entries()) {
      const rowIndex = Math.floor(index / columnCount);
      const offsetFromCenter =
        (index % columnCount) - (Math.min(columnCount, cardCount - rowIndex * columnCount) - 1) / 2;
      const fanPosition =
        rowCount === 1 && cardCount <= MAX_FANNED_CARDS
          ? offsetFromCenter / Math.max(columnCount / 2, 3)
          : 0;
      setAttributes(button, {
        "--offset-x": `${offsetFromCenter * columnOffset - cardWidth / 2}px`,
        "--offset-y": `${TOP_PADDING_PIXELS + rowIndex * rowOffset + fanPosition ** 2 * 7}px`,
        "--rotation": `${fanPosition * 4}deg`,
      });
    }
  }
}
