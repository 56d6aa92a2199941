// Card names. Each is translated whole, because a colour adjective agrees with its noun.

import { _ } from "../lib/gettext.js";

/** @type {Record<string, string>} */
export const COLOR_NAMES = { R: _("Red"), Y: _("Yellow"), G: _("Green"), B: _("Blue") };

/** @type {Record<string, (number: string) => string>} */
const NUMBER_CARD_FORMATTERS = {
  R: (number) => _("Red {number}", { number }),
  Y: (number) => _("Yellow {number}", { number }),
  G: (number) => _("Green {number}", { number }),
  B: (number) => _("Blue {number}", { number }),
};

/** @type {Record<string, string>} */
const ACTION_CARD_NAMES = {
  RS: _("Red Skip"),
  RR: _("Red Reverse"),
  RD: _("Red Draw Two"),
  YS: _("Yellow Skip"),
  YR: _("Yellow Reverse"),
  YD: _("Yellow Draw Two"),
  GS: _("Green Skip"),
  GR: _("Green Reverse"),
  GD: _("Green Draw Two"),
  BS: _("Blue Skip"),
  BR: _("Blue Reverse"),
  BD: _("Blue Draw Two"),
  W: _("Wild"),
  W4: _("Wild Draw Four"),
};

/** @param {string} card Its notation. */
export function getCardName(card) {
  return ACTION_CARD_NAMES[card] ?? NUMBER_CARD_FORMATTERS[card[0]](card[1]);
}
