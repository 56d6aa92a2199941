// Card images as SVG. cards.css defines their colours.

import { createSvg, h } from "../lib/dom.js";
import { PRODUCT_NAME } from "../lib/formatting.js";
import { getCardName } from "./card-names.js";
import { FACE_PATHS, PLUS_PATH, SYMBOL_PATHS, WORDMARK_PATHS } from "./glyphs.js";

export const COLORS = ["R", "Y", "G", "B"];
export const CARD_BACK = "back";
const STAR_PATH = "M20 4V56M-3 17 43 43M43 17-3 43";

/** @type {Map<string, SVGSVGElement>} */
const imageCache = new Map();

/**
 * Returns an image that is hidden from screen readers.
 * @param {string} card A card's notation, a face with no colour such as "7", or `CARD_BACK`.
 */
export function createCardImage(card) {
  const template = imageCache.get(card) ?? buildCardImage(card);
  imageCache.set(card, template);
  return /** @type {SVGSVGElement} */ (template.cloneNode(true));
}

/** Returns a row of card images with accessible names. @param {string[]} cards */
export function createCardRow(cards) {
  const images = cards.map((card) =>
    h("span", { role: "img", "aria-label": getCardName(card) }, createCardImage(card)),
  );
  return h("div", { class: "card-row" }, images);
}

/** @param {string} color */
export function createColorSymbol(color) {
  const attributes = { class: "symbol", viewBox: "-12 -12 24 24", "aria-hidden": true };
  return createSvg("svg", attributes, createSvg("path", { d: SYMBOL_PATHS[color] }));
}

export function createWordmark() {
  const paths = WORDMARK_PATHS.map((d) => createSvg("path", { d }));
  const attributes = { viewBox: "0 0 288 63", role: "img", "aria-label": PRODUCT_NAME };
  return createSvg("svg", { class: "wordmark", ...attributes }, paths);
}

/** @param {string} card */
function buildCardImage(card) {
  const [color, artwork] = createArtwork(card);
  return createSvg(
    "svg",
    { class: "card", viewBox: "0 0 100 150", "data-color": color, "aria-hidden": true },
    createSvg("rect", { class: "card-border", width: 100, height: 150, rx: 11 }),
    createSvg("rect", { class: "card-face", x: 4, y: 4, width: 92, height: 142, rx: 7.5 }),
    createSvg("path", { class: "highlight", d: "M4 11.5Q4 4 11.5 4H88.5Q96 4 96 11.5V34L4 104Z" }),
    artwork,
  );
}

/** @param {string} card @returns {[string, SVGElement[]]} The `data-color`, and the shapes. */
function createArtwork(card) {
  if (card === CARD_BACK) return ["W", createBackArtwork()];
  if (card[0] === "W") return ["W", createWildArtwork(card)];
  if (card.length > 1) return [card[0], createColoredArtwork(card[0], card[1])];
  if (card === "D") return ["none", [createPenaltyGlyph("2", 50, 75, 0.9)]];
  return ["none", [createGlyph(FACE_PATHS[card], 50, 75, 1.2)]];
}

/** @param {string} color @param {string} face */
function createColoredArtwork(color, face) {
  const isDrawTwo = face === "D";
  const centerY = color === "G" ? 82 : 86; // A triangle's centroid is below its midpoint.
  return [
    createSymbolPath(color, 53, centerY, color === "B" ? 3.9 : 3.8, "center-symbol"),
    isDrawTwo
      ? createPenaltyGlyph("2", 54, 86, 0.72)
      : createGlyph(FACE_PATHS[face], 53, 86, face > "9" ? 0.9 : 1),
    isDrawTwo ? createPenaltyGlyph("2", 23, 21, 0.35) : createGlyph(FACE_PATHS[face], 20, 22, 0.38),
    createSymbolPath(color, 18, 47, 0.68, "corner-symbol"),
    createSymbolPath(color, 84, 134, 0.6, "corner-symbol"),
  ];
}

/** @param {string} card */
function createWildArtwork(card) {
  if (card === "W") return [createSymbolGrid(52, 86, 1.75), createSymbolGrid(21, 22, 0.62)];
  // An extra wild of the 112-card deck.
  if (card === "WX") return [createSymbolGrid(50, 103, 1.4), createGlyph(STAR_PATH, 50, 38, 0.75)];
  const cornerSymbols = COLORS.map((color, index) =>
    createSymbolPath(color, index % 3 ? 72 : 32, index < 2 ? 56 : 122, 1.3, "color-symbol"),
  );
  return [
    ...cornerSymbols,
    createPenaltyGlyph("4", 52, 89, 0.62),
    createPenaltyGlyph("4", 23, 21, 0.35),
  ];
}

function createBackArtwork() {
  return [
    createSvg("rect", { class: "card-back", x: 4, y: 4, width: 92, height: 142, rx: 7.5 }),
    createSvg("rect", { class: "back-pattern", x: 11, y: 11, width: 78, height: 128, rx: 4 }),
    createSvg("path", { class: "back-pattern", d: "M50 11 89 75 50 139 11 75Z" }),
    createSvg("circle", { class: "back-badge", cx: 50, cy: 75, r: 31 }),
    createSymbolGrid(50, 75, 0.95),
  ];
}

/**
 * Returns the four colour symbols in a 2 by 2 grid.
 * @param {number} x @param {number} y @param {number} scale
 */
function createSymbolGrid(x, y, scale) {
  const symbols = COLORS.map((color, index) =>
    createSymbolPath(color, index % 3 ? 11 : -11, index < 2 ? -11 : 11, 1, "color-symbol"),
  );
  return createSvg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, symbols);
}

/**
 * @param {string} color @param {number} x @param {number} y @param {number} scale
 * @param {string} className
 */
function createSymbolPath(color, x, y, scale, className) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return createSvg("path", {
    class: className,
    "data-color": color,
    d: SYMBOL_PATHS[color],
    transform,
  });
}

/** @param {string} digit @param {number} x @param {number} y @param {number} scale */
function createPenaltyGlyph(digit, x, y, scale) {
  return createGlyph(PLUS_PATH + FACE_PATHS[digit], x + 18 * scale, y, scale);
}

/** @param {string} d @param {number} x @param {number} y @param {number} scale */
function createGlyph(d, x, y, scale) {
  return createSvg(
    "g",
    { class: "glyph", transform: `translate(${x} ${y}) scale(${scale}) translate(-20 -30)` },
    createSvg("path", { class: "glyph-outline", d, transform: "translate(0 1.5)" }),
    createSvg("path", { d }),
  );
}
