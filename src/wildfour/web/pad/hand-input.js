// Edits of a `HandInput`. Each returns a new object. The server adds up its three parts.

/** @import { HandInput } from "../net/pad-protocol.js" */
/** @typedef {"cards" | "total" | "text"} InputMode */

const MAX_TOTAL_DIGITS = 4;

/** @param {HandInput} hand */
export function isHandEmpty({ cards, points, text }) {
  return !cards?.length && points == null && !text?.trim();
}

/** @param {HandInput} hand @param {string} card @returns {HandInput} */
export function appendCard(hand, card) {
  return { ...hand, cards: [...(hand.cards ?? []), card] };
}

/** @param {HandInput} hand @param {string} digit @returns {HandInput} */
export function appendDigit(hand, digit) {
  return { ...hand, points: Number(`${hand.points ?? ""}${digit}`.slice(0, MAX_TOTAL_DIGITS)) };
}

/**
 * Deletes the last card, digit or word of the part that `mode` edits, or else of another part.
 * @param {HandInput} hand @param {InputMode} mode @returns {HandInput}
 */
export function deleteLastItem(hand, mode) {
  const { cards, points, text } = hand;
  const changesByMode = {
    cards: cards?.length ? { cards: cards.slice(0, -1) } : null,
    total: points == null ? null : { points: points < 10 ? undefined : Math.floor(points / 10) },
    text: text ? { text: text.replace(/\S*\s*$/, "").trimEnd() } : null,
  };
  return { ...hand, ...(changesByMode[mode] ?? Object.values(changesByMode).find(Boolean)) };
}
