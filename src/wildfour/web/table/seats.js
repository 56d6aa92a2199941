// The seats, arranged around the table in turn order.

import { fitName } from "../art/abbreviation.js";
import { createAvatar, createNameLabel } from "../art/avatars.js";
import { createIcon } from "../art/icons.js";
import { formatTeamName, isPartner } from "../art/teams.js";
import { createHiddenText, h, renderIfChanged, setAttributes, setChildren } from "../lib/dom.js";
import { formatCardCount } from "../lib/formatting.js";
import { _, ngettext } from "../lib/gettext.js";

/** @import { GameSnapshot, Player, Room } from "../net/protocol.js" */
/**
 * @typedef {{cardCount: number, score: number | null, hasMissedCall: boolean, isInTurn: boolean,
 * isViewerPartner: boolean}} SeatState
 */

// Seats per side, indexed by the number of seats shown. The remainder form the top row.
const SIDE_SEAT_COUNTS = [0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 3];
const MAX_FANNED_CARDS = 7;

export class SeatsView {
  #seatGroups = ["left", "top", "right"].map((side) => h("div", { class: `seat-group ${side}` }));
  /** @type {HTMLElement[]} */
  #seatElements = [];
  /** @type {string[]} */
  #names = [];
  #resizeObserver = new ResizeObserver(() => this.#fitNames());
  element = h(
    "div",
    { class: "seats", role: "group", "aria-label": _("The other players") },
    this.#seatGroups,
  );
  /** The container beside the prompt for `viewerSeat`. */
  ownSeat = h("div", { class: "own-seat" });

  /** @param {Room} room @param {GameSnapshot} game @param {number | null} viewerSeat */
  render(room, game, viewerSeat) {
    if (viewerSeat !== this.viewerSeat || this.#seatElements.length !== room.seats.length) {
      this.#arrangeSeats(room.seats.length, viewerSeat);
    }
    for (const [seat, player] of room.seats.entries()) {
      const seatElement = this.#seatElements[seat];
      const isInTurn = game.turn === seat;
      /** @type {SeatState} */
      const seatState = {
        cardCount: game.counts[seat],
        score: room.settings.target ? game.scores[seat] : null,
        hasMissedCall: game.uncalled === seat,
        isInTurn: isInTurn && !game.result,
        isViewerPartner: isPartner(viewerSeat, seat, game.teams),
      };
      setAttributes(seatElement, { "data-in-turn": isInTurn, "data-away": player.away });
      const body = /** @type {HTMLElement} */ (seatElement.firstChild);
      renderIfChanged(body, [player, seatState], () =>
        createSeatContent(player, seat, seatState, game),
      );
    }
    this.#names = room.seats.map(({ name }) => name);
    this.#fitNames();
  }

  /** @param {number} seat */
  getSeatElement(seat) {
    return this.#seatElements[seat];
  }

  /** Returns the endpoint of this seat's card animations. @param {number} seat */
  getSeatRect(seat) {
    return (
      this.getSeatElement(seat).querySelector(".avatar") ?? this.element
    ).getBoundingClientRect();
  }

  #fitNames() {
    for (const [seat, name] of this.#names.entries()) {
      const element = this.#seatElements[seat].querySelector(".name");
      if (element) fitName(element, name, this.#names);
    }
  }

  /** @param {number} playerCount @param {number | null} viewerSeat */
  #arrangeSeats(playerCount, viewerSeat) {
    this.viewerSeat = viewerSeat;
    this.#seatElements = Array.from({ length: playerCount }, (_item, seat) =>
      h("div", { class: "seat", "data-seat": seat }, h("div", { class: "seat-body" })),
    );
    this.#resizeObserver.disconnect();
    for (const element of this.#seatElements) this.#resizeObserver.observe(element);
    const otherSeats = [
      ...this.#seatElements.slice((viewerSeat ?? -1) + 1),
      ...this.#seatElements.slice(0, viewerSeat ?? 0),
    ];
    const sideSeatCount = SIDE_SEAT_COUNTS[otherSeats.length];
    const [leftGroup, topGroup, rightGroup] = this.#seatGroups;
    setChildren(leftGroup, otherSeats.slice(0, sideSeatCount));
    setChildren(topGroup, otherSeats.slice(sideSeatCount, otherSeats.length - sideSeatCount));
    setChildren(rightGroup, otherSeats.slice(otherSeats.length - sideSeatCount));
    setChildren(this.ownSeat, viewerSeat !== null && this.#seatElements[viewerSeat]);
    setAttributes(this.element, { "data-compact": otherSeats.length > 5 });
  }
}

/**
 * @param {Player} player @param {number} seat @param {SeatState} seatState
 * @param {GameSnapshot} game
 */
function createSeatContent(player, seat, seatState, { teams, scoring }) {
  const { cardCount, score, hasMissedCall, isInTurn, isViewerPartner } = seatState;
  const fanSize = Math.min(cardCount, MAX_FANNED_CARDS);
  const cardBacks = Array.from({ length: fanSize }, (_item, index) =>
    h("i", { "--fan-offset": index - (fanSize - 1) / 2 }),
  );
  // Translators: under the name of a player who did not call Uno. At most 11 letters.
  const statusText = hasMissedCall ? _("No call!") : describeAbsence(player);
  const avatarGroup = h(
    "div",
    { class: "avatar-group" },
    cardBacks,
    createAvatar(player, seat, teams),
    h("b", { class: "card-count", "data-last-card": cardCount === 1 }, cardCount),
  );
  const scoreLabels = score === null ? null : formatScore(score, scoring);
  // Translators: under the name of the reader's partner, of any gender. At most 11 letters.
  const partnerLabel = isViewerPartner && _("Your team");
  const caption = statusText || [
    isViewerPartner && Boolean(scoreLabels) && createIcon("people"),
    scoreLabels?.short ?? partnerLabel,
  ];
  const labelParts = [
    player.name,
    partnerLabel || formatTeamName(seat, teams),
    formatCardCount(cardCount),
    scoreLabels?.long,
    isInTurn && _("in turn"),
    statusText,
  ];
  return [
    createHiddenText(labelParts.filter(Boolean).join(", ")),
    h(
      "div",
      { "aria-hidden": true },
      avatarGroup,
      createNameLabel(player.name),
      h("p", { class: "caption", "data-missed-call": hasMissedCall }, caption),
    ),
  ];
}

/** @param {number} score @param {GameSnapshot["scoring"]} scoring */
export function formatScore(score, scoring) {
  if (scoring === "rounds") {
    // Translators: rounds won, under a player's name. At most 11 letters.
    const label = ngettext("{count} win", "{count} wins", score);
    return { short: label, long: label };
  }
  return {
    // Translators: a score under a player's name. Abbreviate.
    short: ngettext("{count} pt", "{count} pts", score),
    long: ngettext("{count} point", "{count} points", score),
  };
}

/** Returns why `player` is not making their own moves, or false. @param {Player} player */
function describeAbsence(player) {
  // Translators: under a player's name. At most 11 letters.
  if (player.stand_in) return _("Bot plays");
  // Translators: under a player's name. At most 11 letters.
  if (player.away) return _("Away");
  // Translators: under the name of a player whose turn timer expired. At most 11 letters.
  return Boolean(player.timed_out) && _("Timed out");
}
