// The final ranking of a match: the best three players or pairs on a podium, and the rest below it.

import { createAvatar, createNameLabel } from "../art/avatars.js";
import { groupSeats } from "../art/teams.js";
import { createHiddenText, h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { formatScore } from "../table/seats.js";

/** @import { GameSnapshot, TableSettings } from "../net/protocol.js" */

const PODIUM_SIZE = 3;

/**
 * @param {{seats: {name: string}[], settings: TableSettings}} room
 * @param {Pick<GameSnapshot, "teams" | "scores" | "scoring">} game
 * @param {number[]} ranks By seat. A seat of rank 0 is omitted.
 */
export function createPodium({ seats, settings }, { teams, scores, scoring }, ranks) {
  /** @param {number} seat */
  const createMember = (seat) =>
    h("div", {}, createAvatar(seats[seat], seat, teams), createNameLabel(seats[seat].name));
  /** @param {number[]} group The seats that share a score. */
  const createItem = (group) => {
    const [firstSeat] = group;
    return h(
      "li",
      { "data-rank": ranks[firstSeat] },
      h("div", { class: "podium-members" }, group.map(createMember)),
      h("p", { class: "podium-rank" }, createHiddenText(_("Place")), h("b", {}, ranks[firstSeat])),
      // A single round has no totals.
      settings.target &&
        h("p", { class: "podium-score" }, formatScore(scores[firstSeat], scoring).short),
    );
  };
  const items = groupSeats(seats.length, teams)
    .filter(([seat]) => ranks[seat])
    .sort(([a], [b]) => ranks[a] - ranks[b])
    .map(createItem);
  return [
    h("ol", { class: "podium" }, items.slice(0, PODIUM_SIZE)),
    items.length > PODIUM_SIZE &&
      h("ol", { class: "podium-rest", start: PODIUM_SIZE + 1 }, items.slice(PODIUM_SIZE)),
  ];
}
