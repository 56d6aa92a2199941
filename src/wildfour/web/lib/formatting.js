// Text formatting shared by several screens. The server supplies the text of rules, events and
// errors.

import { _, language, ngettext, pgettext } from "./gettext.js";

/** @import { BotLevel, GameSnapshot } from "../net/protocol.js" */

const percentFormat = new Intl.NumberFormat(language, { style: "percent" });

export const PRODUCT_NAME = "Wildfour";

export const NETWORK_ERROR_MESSAGE = _(
  "The server cannot be reached. Check your connection, then try again.",
);

/** @type {Record<BotLevel, string>} */
export const BOT_LEVEL_LABELS = {
  easy: pgettext("bot level", "Easy"),
  medium: pgettext("bot level", "Medium"),
  hard: pgettext("bot level", "Hard"),
};
export const BOT_LEVELS = /** @type {BotLevel[]} */ (Object.keys(BOT_LEVEL_LABELS));

/**
 * Wraps `name` in bidi isolates, so that a right-to-left name cannot reorder its sentence.
 * @param {string} name
 */
export function isolateName(name) {
  return `\u2068${name}\u2069`;
}

/** @param {string[]} items @param {Intl.ListFormatType} type */
export function formatList(items, type = "conjunction") {
  return new Intl.ListFormat(language, { type }).format(items);
}

/** @param {number} fraction */
export function formatPercent(fraction) {
  return percentFormat.format(fraction);
}

/** @param {number} count */
export function formatCardCount(count) {
  return ngettext("{count} card", "{count} cards", count);
}

/** @param {number} round */
export function formatRoundName(round) {
  return _("Round {round}", { round });
}

/** @param {number | null} target @param {GameSnapshot["scoring"]} scoring */
export function formatTarget(target, scoring) {
  if (!target) return _("one round");
  // Translators: the lowest total wins once anyone has this many points. At most 18 letters.
  if (scoring === "lowest") return _("lowest at {target}", { target });
  if (scoring === "rounds") {
    // Translators: the rounds that win the match. At most 18 letters.
    return ngettext("first to {count} win", "first to {count} wins", target);
  }
  // Translators: the points that win the match. At most 18 letters.
  return _("first to {target}", { target });
}

/** @param {number} time Unix milliseconds. */
export function formatClockTime(time) {
  return new Date(time).toLocaleTimeString([...navigator.languages], { timeStyle: "short" });
}
