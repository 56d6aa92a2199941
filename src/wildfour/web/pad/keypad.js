// The on-screen keypads: card faces, and the digits of a total.

import { createCardImage } from "../art/cards.js";
import { createButton } from "../lib/dom.js";

/** @import { KeypadKey } from "../net/pad-protocol.js" */

const DIGITS = [..."1234567890"];

/** @param {KeypadKey[]} keys @param {(card: string) => void} onPress */
export function createCardKeys(keys, onPress) {
  return keys.map(({ card, label }) =>
    createButton(createCardImage(card), () => onPress(card), {
      class: "card-key",
      "aria-label": label,
      "data-key": card,
    }),
  );
}

/** @param {(digit: string) => void} onPress */
export function createDigitKeys(onPress) {
  return DIGITS.map((digit) =>
    createButton(digit, () => onPress(digit), { class: "button digit-key", "data-key": digit }),
  );
}
