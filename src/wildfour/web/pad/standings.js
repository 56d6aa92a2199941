// A pad's ranking and its chart, for phones and the television.

import { getSeatHue } from "../art/avatars.js";
import { createLineChart } from "../art/line-chart.js";
import { groupSeats } from "../art/teams.js";
import { createHiddenText, h } from "../lib/dom.js";
import { formatRoundName, formatTarget } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { createPlayerLabel, getTeamIndices } from "./components.js";

/** @import { PadPlayer, PadUpdate } from "../net/pad-protocol.js" */
/** @import { PadSession } from "./pad-session.js" */

/** @param {PadUpdate} update @param {number} roundNumber The round in play. */
export function describeMatch({ stage, settings, scoring }, roundNumber) {
  const progress = stage === "finished" ? _("Match over") : formatRoundName(roundNumber);
  return `${progress} · ${formatTarget(settings.target, scoring)}`;
}

/** Returns the players who share a score, with their hue. @param {PadUpdate} update */
export function listSides(update) {
  const teams = getTeamIndices(update);
  const playersWithoutTeam = groupSeats(update.players.length, undefined).filter(
    ([index]) => !teams?.flat().includes(index) && hasPlayed(update, update.players[index]),
  );
  return [...(teams ?? []), ...playersWithoutTeam].map((indices) => ({
    players: indices.map((index) => update.players[index]),
    hue: getSeatHue(indices[0], teams),
  }));
}

/**
 * Returns false for a player who left before their first round.
 * @param {PadUpdate} update @param {PadPlayer} player
 */
function hasPlayed({ seats, rounds }, { id }) {
  return (
    seats.includes(id) || rounds.some(({ scores }) => scores.some(({ player }) => player === id))
  );
}

/** @param {PadSession} session */
export function createRanking(session) {
  const rows = listSides(session.update)
    .map(({ players }) => players)
    .sort(([a], [b]) => (a.rank ?? Number.MAX_VALUE) - (b.rank ?? Number.MAX_VALUE))
    .map((players) => createRankingRow(session, players));
  return h("ol", {}, rows);
}

/** @param {PadSession} session @param {PadPlayer[]} players They share a score. */
function createRankingRow(session, players) {
  const { rounds, settings, winners, seats } = session.update;
  const [{ id, rank, total }] = players;
  const lastRound = rounds.filter(({ counted }) => counted).at(-1);
  const change = lastRound?.scores.find(({ player }) => player === id)?.change;
  const members = players.map((player) => {
    const [avatar, name] = createPlayerLabel(session, player);
    const caption = player === players.at(-1) && describeDistance(session.update, player);
    const details = h("div", {}, name, caption && h("p", { class: "muted" }, caption));
    return h("div", { class: "member" }, avatar, details);
  });
  const attributes = {
    "data-winner": winners.includes(id),
    "data-away": !seats.includes(id),
    "--score-fraction": settings.target ? Math.min(total / settings.target, 1) : 0,
  };
  return h(
    "li",
    attributes,
    h("p", { class: "rank" }, rank !== null && [createHiddenText(_("Place")), h("b", {}, rank)]),
    members,
    h(
      "p",
      { class: "total" },
      createHiddenText(_("Total")),
      h("b", {}, total),
      Boolean(change) && h("small", {}, `+${change}`),
    ),
  );
}

/** @param {PadUpdate} update @param {PadPlayer} player */
function describeDistance({ seats, stage, scoring }, { id, to_target: distance }) {
  if (!seats.includes(id)) return _("Has left");
  if (stage === "finished" || distance === null) return null;
  return scoring === "lowest"
    ? _("{distance} below the limit", { distance })
    : _("{distance} to go", { distance });
}

/** Returns the chart of the totals after each round, and its legend. @param {PadUpdate} update */
export function createTotalsChart(update) {
  const rounds = update.rounds.filter(({ counted }) => counted);
  const totals = rounds.flatMap(({ scores }) => scores.map(({ total }) => total));
  const maxTotal = Math.max(update.settings.target ?? 1, ...totals);
  const series = listSides(update).map(({ players, hue }) => {
    /** @type {[number, number][]} */
    const points = rounds.flatMap(({ scores }, index) => {
      const score = scores.find(({ player }) => player === players[0].id);
      if (!score) return [];
      const totalsAround = [score.total - score.change, score.total];
      return totalsAround.map(
        (total, offset) => /** @type {[number, number]} */ ([index + offset, total / maxTotal]),
      );
    });
    return { names: players.map(({ name }) => name), hue, points };
  });
  const axisLabels = [maxTotal, maxTotal / 2, 0].map((value) => (value % 1 ? "" : String(value)));
  const label = _("Chart of the totals after each round");
  return createLineChart(label, series, Math.max(rounds.length, 1), axisLabels).elements;
}
