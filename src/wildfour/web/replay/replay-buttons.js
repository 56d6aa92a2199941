// The buttons at a table that open the replays of its finished rounds.

import { createButton, h } from "../lib/dom.js";
import { formatList, isolateName } from "../lib/formatting.js";
import { _, ngettext, pgettext } from "../lib/gettext.js";
import { awaitModule } from "../lib/page.js";
import { StoredMap } from "../lib/stored-map.js";

/** @import { GameSnapshot, Room, RoundSummary, Update } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

/** @type {StoredMap<RoundSummary[]>} From a round's `hash` to the match's earlier rounds. */
const earlierRounds = new StoredMap("rounds", 10);

/** Stores `result.rounds`, which is sent only between rounds. @param {Update} update */
export function recordRounds({ room, game }) {
  if (game?.result?.match_winner === null) earlierRounds.set(room.next_hash, game.result.rounds);
}

/** @param {Session} session @param {string} replayId */
export function createReplayButton(session, replayId) {
  // Imported here to keep it out of the first load, and before the click so that it opens at once.
  const dialogModule = import("./replay-dialog.js");
  const openReplay = async () =>
    (await awaitModule(dialogModule)).openReplayDialog(session, replayId);
  const attributes = { "data-key": "replay", "data-debounce": true };
  return createButton(pgettext("noun", "Replay"), openReplay, attributes);
}

/** Returns a list of the match's finished rounds, or null if none. @param {Session} session */
export function createRoundList(session) {
  const { game, room } = session.update;
  const rounds = game?.result?.rounds ?? earlierRounds.get(game?.hash ?? "");
  if (!game || !rounds) return null;
  const items = rounds.map((summary) =>
    h(
      "p",
      {},
      h("span", {}, describeRound(summary, room, game)),
      summary.replay && createReplayButton(session, summary.replay),
    ),
  );
  return h(
    "details",
    {},
    h("summary", {}, _("Every round")),
    h("div", { class: "round-list" }, items),
  );
}

/** @param {RoundSummary} summary @param {Room} room @param {GameSnapshot} game */
function describeRound({ round, winner, partner, points }, { seats }, { scoring }) {
  const name = isolateName(seats[winner].name);
  if (scoring) return _("Round {round}: {name} went out", { round, name });
  if (partner == null) {
    return ngettext(
      "Round {round}: {name} won {count} point",
      "Round {round}: {name} won {count} points",
      points,
      { round, name },
    );
  }
  return ngettext(
    "Round {round}: {names} won {count} point",
    "Round {round}: {names} won {count} points",
    points,
    { round, names: formatList([name, isolateName(seats[partner].name)]) },
  );
}
