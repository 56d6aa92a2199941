// Small elements that several screens and dialogs of a score pad share.

import { createAvatar, createNameLabel } from "../art/avatars.js";
import { getCardName } from "../art/card-names.js";
import { COLORS, createCardImage, createWordmark } from "../art/cards.js";
import { createIcon } from "../art/icons.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { createInvitation } from "../room/invitation.js";

/** @import { IconName } from "../art/icons.js" */
/** @import { Attributes } from "../lib/dom.js" */
/** @import { PadPlayer, PadUpdate } from "../net/pad-protocol.js" */
/** @import { PadSession } from "./pad-session.js" */

/**
 * Returns `update.teams` as indices into `update.players`, which select the players' hues.
 * @param {PadUpdate} update
 */
export function getTeamIndices({ players, teams }) {
  /** @param {number} playerId */
  const findIndex = (playerId) => players.findIndex(({ id }) => id === playerId);
  return teams.length ? teams.map((team) => team.map(findIndex)) : undefined;
}

/** Returns the avatar and the name. @param {PadSession} session @param {PadPlayer} player */
export function createPlayerLabel({ update }, player) {
  const index = update.players.findIndex(({ id }) => id === player.id);
  return [createAvatar(player, index, getTeamIndices(update)), createNameLabel(player.name)];
}

export function createDealerBadge() {
  // Translators: a badge beside the name of whoever deals next. At most 10 letters.
  return h("small", { class: "dealer-badge" }, _("Deals"));
}

/** @param {PadSession} session @param {string} card A key of the keypad, or a coloured card. */
export function getCardLabel({ keypad }, card) {
  const key = keypad.keys.find((candidate) => candidate.card === card);
  return key?.label ?? (card.length > 1 && COLORS.includes(card[0]) ? getCardName(card) : card);
}

/** @param {PadSession} session @param {string[]} cards */
export function createCardImages(session, cards) {
  return cards.map((card) =>
    h("span", { role: "img", "aria-label": getCardLabel(session, card) }, createCardImage(card)),
  );
}

/** @param {PadSession} session */
export function createPageHeader(session) {
  const homeLink = h("a", { href: "/" }, createWordmark());
  const inviteButton = createAction("share", _("Invite"), () =>
    openDialog(_("Invite people"), createInvitation(session)),
  );
  return h("header", { class: "page-header" }, homeLink, inviteButton);
}

/**
 * Returns a button that keeps the focus across renders, and ignores a double tap.
 * @param {IconName | null} icon @param {string} label
 * @param {(event: MouseEvent) => unknown} onClick @param {Attributes} attributes
 */
export function createAction(icon, label, onClick, attributes = {}) {
  return createButton([icon && createIcon(icon), label], onClick, {
    "data-key": label,
    "data-debounce": true,
    ...attributes,
  });
}

/** @param {IconName} icon @param {string} label @param {Attributes} attributes */
export function createLinkButton(icon, label, attributes) {
  return h("a", { class: "button", "data-key": label, ...attributes }, createIcon(icon), label);
}
