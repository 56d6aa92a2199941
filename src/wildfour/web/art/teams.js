// How partners are shown: a shared hue, and a letter as a cue besides colour.

import { _ } from "../lib/gettext.js";

/** @typedef {number[][] | undefined} Teams The seats of each pair of partners, if any. */

/** @param {number} seat @param {Teams} teams */
export function getTeamLetter(seat, teams) {
  return "ABCDE"[teams?.findIndex((seats) => seats.includes(seat)) ?? -1] ?? null;
}

/** Returns null if `seat` has no partner. @param {number} seat @param {Teams} teams */
export function formatTeamName(seat, teams) {
  const letter = getTeamLetter(seat, teams);
  return letter && _("Team {letter}", { letter });
}

/** @param {number | null} seat @param {number} otherSeat @param {Teams} teams */
export function isPartner(seat, otherSeat, teams) {
  if (seat === null || seat === otherSeat) return false;
  return Boolean(teams?.some((seats) => seats.includes(seat) && seats.includes(otherSeat)));
}

/**
 * Returns the groups of seats that share a score: the pairs, or else each seat alone.
 * @param {number} seatCount @param {Teams} teams
 */
export function groupSeats(seatCount, teams) {
  return teams ?? Array.from({ length: seatCount }, (_item, seat) => [seat]);
}
