// Shortens names that share a prefix so that they still differ: "Alex…ra" and "Alex…er".

const GRAPHEME_PATTERN = /\P{M}\p{M}*(?:\p{Emoji_Modifier}|\u200d\P{M}\p{M}*)*/gu;

/**
 * Sets the text of `element` to the longest abbreviation of `name` that does not overflow it.
 * @param {Element} element @param {string} name @param {string[]} allNames
 */
export function fitName(element, name, allNames) {
  const segments = splitAtDifferences(name, allNames);
  element.textContent = name;
  if (segments.length === 1) return; // `text-overflow` is enough.
  const longestLength = Math.max(...segments.map((segment) => segment.length));
  for (let length = longestLength - 1; length > 0 && isOverflowing(element); length--) {
    element.textContent = segments.map((segment) => truncateSegment(segment, length)).join("");
  }
}

/**
 * Splits the graphemes of `name` at each index where it first differs from another name.
 * @param {string} name @param {string[]} allNames
 */
function splitAtDifferences(name, allNames) {
  const graphemes = splitGraphemes(name);
  const differenceIndexes = allNames
    .map(splitGraphemes)
    .map((otherGraphemes) =>
      graphemes.findIndex(
        (grapheme, index) => grapheme !== otherGraphemes[index] && grapheme !== " ",
      ),
    );
  const startIndexes = [...graphemes.keys()].filter(
    (index) => index === 0 || differenceIndexes.includes(index),
  );
  return startIndexes.map((start, index) => graphemes.slice(start, startIndexes[index + 1]));
}

/** @param {string} text @returns {string[]} */
function splitGraphemes(text) {
  return text.match(GRAPHEME_PATTERN) ?? [];
}

/** @param {string[]} graphemes @param {number} maxLength */
function truncateSegment(graphemes, maxLength) {
  if (graphemes.length <= maxLength + 1) return graphemes.join("");
  return `${graphemes.slice(0, maxLength).join("").trimEnd()}…`;
}

/** `scrollWidth` is rounded, and misses an overflow below one pixel. @param {Element} element */
function isOverflowing(element) {
  const range = new Range();
  range.selectNodeContents(element);
  const { paddingLeft, paddingRight } = getComputedStyle(element);
  const padding = Number.parseFloat(paddingLeft) + Number.parseFloat(paddingRight);
  const contentWidth = element.getBoundingClientRect().width - padding;
  return range.getBoundingClientRect().width > contentWidth + 0.01;
}
