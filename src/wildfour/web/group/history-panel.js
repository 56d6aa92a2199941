// A group's past matches, with their results and replays.

import { createIcon } from "../art/icons.js";
import { createButton, findElement, h, renderIfChanged } from "../lib/dom.js";
import { formatRoundName } from "../lib/formatting.js";
import { _, language, ngettext } from "../lib/gettext.js";
import { createRequestHandler } from "./api.js";
import {
  createEmptyState,
  createPanel,
  createPersonAvatar,
  createPersonLabel,
} from "./components.js";
import { formatNames } from "./summaries.js";

/** @import { MatchPage, PastMatch, PastPlayer, PastRound } from "../net/group-protocol.js" */
/** @import { Person } from "./components.js" */
/** @import { GroupStore } from "./group-store.js" */
/** @typedef {PastPlayer & Person & {seat: number}} Player */

const INITIAL_ROW_COUNT = 5;
const ADDED_ROW_COUNT = 20;

const dateFormat = new Intl.DateTimeFormat(language, { dateStyle: "medium" });

/** @param {GroupStore} store */
export function createHistoryPanel(store) {
  let history = store.page.history;
  let membershipKey = "";
  let rowCount = INITIAL_ROW_COUNT;
  /** @type {Set<string>} */
  const openMatchIds = new Set();
  const content = h("div");
  const moreButton = createButton(_("Earlier matches"), createRequestHandler(showEarlierMatches));

  async function showEarlierMatches() {
    const { next } = history;
    if (next && history.matches.length < rowCount + ADDED_ROW_COUNT) {
      const page = await store.fetchEarlierMatches(next);
      if (history.next === next)
        history = { matches: [...history.matches, ...page.matches], next: page.next };
    }
    const firstAddedIndex = rowCount;
    rowCount += ADDED_ROW_COUNT;
    render();
    findElement(content, `.match-list > :nth-child(${firstAddedIndex + 1}) summary`)?.focus();
  }

  function render() {
    const { members, you, history: firstPage } = store.page;
    // A merge changes the member ids in earlier pages, and joining adds their replay ids.
    const previousKey = membershipKey;
    membershipKey = JSON.stringify([members.map(({ id }) => id), you, store.source]);
    history = membershipKey === previousKey ? replaceFirstPage(history, firstPage) : firstPage;
    rowCount = Math.max(INITIAL_ROW_COUNT, Math.min(rowCount, history.matches.length));
    const matches = history.matches.slice(0, rowCount);
    moreButton.hidden = !history.next && matches.length === history.matches.length;
    renderIfChanged(content, [matches, members], () => {
      if (!matches.length)
        return createEmptyState("owl", _("Every match is kept here, with a replay of each round."));
      const rows = matches.map((match) => createMatchRow(store, match, openMatchIds));
      return h("ul", { class: "match-list" }, rows);
    });
  }

  return { element: createPanel(_("Past matches"), content, moreButton), render };
}

/**
 * Returns `firstPage`, followed by the earlier matches of `history` if the two overlap.
 * @param {MatchPage} history @param {MatchPage} firstPage @returns {MatchPage}
 */
function replaceFirstPage(history, firstPage) {
  const lastIndex = history.matches.findIndex(({ id }) => id === firstPage.matches.at(-1)?.id);
  if (lastIndex < 0) return firstPage;
  const firstPageIds = firstPage.matches.map(({ id }) => id);
  const earlierMatches = history.matches
    .slice(lastIndex)
    .filter(({ id }) => !firstPageIds.includes(id));
  return { matches: [...firstPage.matches, ...earlierMatches], next: history.next };
}

/** @param {GroupStore} store @param {PastMatch} match @param {Set<string>} openMatchIds */
function createMatchRow(store, match, openMatchIds) {
  /** @type {Player[]} */
  const players = match.players.map((player, seat) => ({
    ...player,
    ...store.findMember(player.member),
    seat,
  }));
  const rankedPlayers = [...players].sort((a, b) => a.rank - b.rank);
  const details = h(
    "details",
    {
      open: openMatchIds.has(match.id),
      ontoggle: ({ target }) =>
        target.open ? openMatchIds.add(match.id) : openMatchIds.delete(match.id),
    },
    createMatchSummary(match, rankedPlayers),
    h(
      "ol",
      { class: "match-players" },
      rankedPlayers.map((player) => createPlayerRow(match, player)),
    ),
    h(
      "ol",
      { class: "match-rounds" },
      match.rounds.map((round, index) => createRoundRow(round, index, players)),
    ),
    match.pad && h("a", { class: "button", href: `/p/${match.pad}` }, _("Open the score pad")),
  );
  return h("li", {}, details);
}

/** @param {PastMatch} match @param {Player[]} players */
function createMatchSummary({ id, status, source, played_at, rounds }, players) {
  const winners = status === "finished" ? players.filter(({ won }) => won) : [];
  const title = winners.length
    ? ngettext("{names} won", "{names} won together", winners.length, {
        names: formatNames(winners),
      })
    : formatNames(players);
  const caption = [
    dateFormat.format(played_at * 1000),
    ngettext("{count} player", "{count} players", players.length),
    formatRoundCount(rounds.length),
  ];
  const tags = [
    source === "pad" && _("Real cards"),
    status === "playing" && _("Match in progress"),
    status === "abandoned" && _("Abandoned"),
    players.some((player) => player.left_to_bot) && _("Left to a bot"),
  ];
  return h(
    "summary",
    { "data-key": id },
    winners.length
      ? createPersonAvatar(winners[0], winners[0].seat)
      : h(
          "span",
          { class: "avatar unfinished" },
          createIcon(status === "playing" ? "play" : "pause"),
        ),
    h(
      "span",
      {},
      h("b", {}, title),
      h("small", {}, caption.join(" · ")),
      tags.map((tag) => tag && h("span", { class: "tag" }, tag)),
    ),
    createIcon("forward"),
  );
}

/** @param {PastMatch} match @param {Player} player */
function createPlayerRow({ scoring }, player) {
  const score = scoring === "rounds" ? formatRoundCount(player.score) : formatPoints(player.score);
  return h(
    "li",
    {},
    h("span", { class: "muted" }, player.rank),
    createPersonLabel(player, player.left_to_bot && _("Left to a bot"), player.seat),
    h("span", {}, score),
  );
}

/** @param {PastRound} round @param {number} index @param {Player[]} players */
function createRoundRow({ winners, points, replay }, index, players) {
  const content = [
    h("b", {}, formatRoundName(index + 1)),
    h("span", {}, formatNames(winners.map((seat) => players[seat]))),
    h("span", { class: "muted" }, formatPoints(points)),
  ];
  if (!replay) return h("li", {}, h("div", {}, content));
  const title = _("Replay of round {round}", { round: index + 1 });
  const attributes = { href: `/r/${replay}`, title, "data-key": replay };
  return h("li", {}, h("a", attributes, content, createIcon("play")));
}

/** @param {number} count */
function formatRoundCount(count) {
  return ngettext("{count} round", "{count} rounds", count);
}

/** @param {number} count */
function formatPoints(count) {
  return ngettext("{count} point", "{count} points", count);
}
