// The running totals of each round, and the dialog that corrects or undoes one.

import { createIcon } from "../art/icons.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, createHiddenText, h, renderIfChanged } from "../lib/dom.js";
import { formatRoundName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { createAction, createCardImages, createPlayerLabel } from "./components.js";
import { openCorrectionDialog } from "./entry-dialog.js";
import { listSides } from "./standings.js";

/** @import { PadHand, PadPlayer, PadRound } from "../net/pad-protocol.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { PadSession } from "./pad-session.js" */

/** The latest round is first. @param {PadSession} session @param {Outbox} outbox */
export function createRoundTable(session, outbox) {
  const sides = listSides(session.update).map(({ players }) => players);
  const headings = sides.map((players) =>
    h(
      "th",
      { scope: "col" },
      players.flatMap((player) => createPlayerLabel(session, player)),
    ),
  );
  const rows = session.update.rounds.map((round) => {
    const openRound = () => openRoundDialog(session, outbox, round.id);
    const button = createButton([round.number, createIcon("edit")], openRound, {
      class: null,
      "aria-label": formatRoundName(round.number),
      "aria-haspopup": "dialog",
      "data-key": `round ${round.id}`,
    });
    const cells = sides.map((players) => createScoreCell(round, players));
    return h("tr", { "data-uncounted": !round.counted }, h("th", { scope: "row" }, button), cells);
  });
  return h(
    "table",
    { "aria-label": _("Every round") },
    h("thead", {}, h("tr", {}, h("td"), headings)),
    h("tbody", {}, rows.reverse()),
  );
}

/** @param {PadRound} round @param {PadPlayer[]} players They share a score. */
function createScoreCell({ scores, winner, counted }, players) {
  const score = scores.find(({ player }) => player === players[0].id);
  if (!score || !counted) return h("td", {}, "–");
  const isWinner = players.some(({ id }) => id === winner);
  return h(
    "td",
    { "data-winner": isWinner },
    h("b", {}, score.total),
    Boolean(score.change) && h("small", {}, ` +${score.change}`),
    isWinner && createHiddenText(_("No cards left")),
  );
}

/** @param {PadSession} session @param {PadHand[]} hands */
export function createHandList(session, hands) {
  const items = hands.map(({ player, cards, extra_points, points }) =>
    h(
      "li",
      {},
      h("div", { class: "pad-player" }, createPlayerLabel(session, session.getPlayer(player))),
      h(
        "div",
        { class: "card-row" },
        createCardImages(session, cards),
        Boolean(cards.length && extra_points) && h("b", { class: "hand-chip" }, extra_points),
      ),
      h("b", { class: "hand-points" }, points),
    ),
  );
  return h("ul", { class: "hand-list" }, items);
}

/** @param {PadSession} session @param {Outbox} outbox @param {number} roundId */
function openRoundDialog(session, outbox, roundId) {
  const content = h("div", { class: "pad-stack" });
  const title = formatRoundName(session.findRound(roundId)?.number ?? 0);
  const dialog = openDialog(title, content, "pad");
  const undoRound = async () =>
    (await session.sendRequest("undo_round", { round: roundId })) && dialog.close();
  session.bindDialog(dialog, () => {
    const round = session.findRound(roundId);
    if (!round) return dialog.close();
    const correctRound = () => {
      dialog.close();
      openCorrectionDialog(session, outbox, round);
    };
    renderIfChanged(content, round, () => [
      h("p", {}, round.text),
      !round.counted &&
        h("p", { class: "warning" }, _("It does not count: the match ended earlier.")),
      createHandList(session, round.hands),
      h(
        "div",
        { class: "button-row" },
        createAction("close", _("Undo the round"), undoRound),
        createAction("edit", _("Correct it"), correctRound, { class: "button primary" }),
      ),
    ]);
  });
}
