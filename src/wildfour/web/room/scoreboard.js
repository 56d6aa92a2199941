// The ranking of the players or pairs, with their hands if the round was played to its end.

import { createAvatar, createNameLabel } from "../art/avatars.js";
import { createCardRow } from "../art/cards.js";
import { createIcon } from "../art/icons.js";
import { groupSeats } from "../art/teams.js";
import { createHiddenText, h } from "../lib/dom.js";
import { formatRoundName, formatTarget } from "../lib/formatting.js";
import { _, ngettext } from "../lib/gettext.js";

/** @import { GameSnapshot, Player, RoundResult, TableSettings } from "../net/protocol.js" */

/**
 * @param {{seats: Player[], settings: TableSettings}} room @param {GameSnapshot} game
 * @param {number[]} ranks By seat.
 */
export function createScoreboard({ seats, settings: { target } }, game, ranks) {
  const { result, scores, round, teams, scoring } = game;
  // A single round has no totals: it is ranked by the points left in each hand.
  const singleResult = target ? null : result;
  const valueLabel = singleResult ? _("Points left") : _("Total");
  const isWinnerScoring = Boolean(target) && !scoring;

  /** @param {number} seat */
  const createMember = (seat) =>
    h(
      "div",
      { class: "member" },
      createAvatar(seats[seat], seat, teams),
      h(
        "div",
        {},
        createNameLabel(seats[seat].name),
        result && createHandLabel(result, seat, isWinnerScoring),
      ),
    );

  /** @param {number[]} group The seats that share a score. */
  const createRow = (group) => {
    const [firstSeat] = group;
    const isWinner = (result?.match_winners ?? result?.winners)?.includes(firstSeat);
    const value = singleResult
      ? group.reduce((sum, seat) => sum + singleResult.hand_points[seat], 0)
      : scores[firstSeat];
    const scoreChange = target && scoring ? result?.score_changes[firstSeat] : 0;
    const valueElement = h(
      "p",
      // A pair wins by going out, whatever its other hand is worth.
      { class: "total", hidden: Boolean(singleResult && isWinner) },
      createHiddenText(valueLabel),
      h("b", {}, value),
      Boolean(scoreChange) && h("small", {}, `+${scoreChange}`),
    );
    const memberElements = group.flatMap((seat) => [
      createMember(seat),
      Boolean(result?.hands[seat].length) && createCardRow(result?.hands[seat] ?? []),
    ]);
    return h(
      "li",
      { "data-winner": isWinner, "--score-fraction": target ? Math.min(value / target, 1) : 0 },
      h("p", { class: "rank" }, createHiddenText(_("Place")), h("b", {}, ranks[firstSeat])),
      memberElements,
      valueElement,
    );
  };
  const groups = [...groupSeats(seats.length, teams)].sort(([a], [b]) => ranks[a] - ranks[b]);
  const targetLabel = target && `${formatRoundName(round)} · ${formatTarget(target, scoring)}`;
  return [
    h("p", { class: "muted score-header" }, h("span", {}, targetLabel), valueLabel),
    h("ol", {}, groups.map(createRow)),
  ];
}

/** @param {RoundResult} result @param {number} seat @param {boolean} isWinnerScoring */
function createHandLabel({ winner, points, hand_points }, seat, isWinnerScoring) {
  if (seat === winner) {
    const winnerLabel = isWinnerScoring
      ? ngettext("+{count} point", "+{count} points", points)
      : _("No cards left");
    return h("p", { class: "points-won" }, createIcon("crown"), winnerLabel);
  }
  const handPointsLabel = ngettext(
    "Left with {count} point",
    "Left with {count} points",
    hand_points[seat],
  );
  return h("p", { class: "muted" }, handPointsLabel);
}
