// The pad during and after a match: who went out, the totals, the rounds and the tools.

import { createIcon } from "../art/icons.js";
import { showConfetti } from "../lib/animation.js";
import { createButton, h, renderIfChanged, setChildren } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import {
  createAction,
  createDealerBadge,
  createPageHeader,
  createPlayerLabel,
} from "./components.js";
import { openNewRoundDialog } from "./entry-dialog.js";
import { createNotices } from "./notices.js";
import { createResultContent } from "./result-panel.js";
import { createRoundTable } from "./round-table.js";
import { createRanking, createTotalsChart, describeMatch } from "./standings.js";
import { createToolsContent } from "./tools-panel.js";

/** @import { PadUpdate } from "../net/pad-protocol.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { PadSession } from "./pad-session.js" */

/** @param {PadSession} session @param {Outbox} outbox */
export function createScoreScreen(session, outbox) {
  const heading = h("h1");
  const notices = h("div", { class: "pad-stack pad-notices", "aria-live": "polite" });
  const leadPanel = h("section", { class: "panel pad-lead" });
  const ranking = h("section", { class: "scores", "aria-label": _("Scores") });
  const chart = h("div", { class: "pad-stack" });
  const roundTable = h("div", { class: "round-table" });
  const restoreButton = createAction("back", _("Restore the undone round"), () =>
    session.sendRequest("undo_round", { round: session.update.last_undone ?? 0, undone: false }),
  );
  const historyPanel = h(
    "section",
    { class: "panel" },
    h("h2", {}, _("Every round")),
    chart,
    restoreButton,
    roundTable,
  );
  const toolsPanel = h("section", { class: "panel" });
  const main = h(
    "main",
    {},
    heading,
    h("div", { class: "pad-stack" }, notices, leadPanel, ranking),
    h("div", { class: "pad-stack" }, historyPanel, toolsPanel),
  );
  const element = h("div", { class: "pad pad-scores" }, createPageHeader(session), main);

  /** @param {PadUpdate} previousUpdate */
  function render(previousUpdate) {
    const { update } = session;
    const { seq, stage, rounds, conflicts, players, seats, teams, dealer, last_undone } = update;
    const isFinished = stage === "finished";
    const isDealerKnown = outbox.nextRoundNumber === rounds.length + 1;
    const questionedRounds = rounds.filter(({ questions }) => questions.length);
    const names = players.map(({ name }) => name);
    setChildren(heading, describeMatch(update, outbox.nextRoundNumber));
    renderIfChanged(notices, [conflicts, questionedRounds, outbox.displayedItems], () =>
      createNotices(session, outbox),
    );
    renderIfChanged(
      leadPanel,
      isFinished ? seq : [names, seats, teams, dealer, isDealerKnown],
      () =>
        isFinished
          ? createResultContent(session)
          : createWinnerPicker(session, outbox, isDealerKnown),
    );
    renderIfChanged(ranking, [players, seats, teams, stage, rounds], () => createRanking(session));
    renderIfChanged(chart, seq, () => createTotalsChart(update));
    renderIfChanged(roundTable, seq, () => createRoundTable(session, outbox));
    renderIfChanged(toolsPanel, [update.settings, update.group, stage, !rounds.length], () =>
      createToolsContent(session),
    );
    chart.hidden = roundTable.hidden = !rounds.length;
    restoreButton.hidden = last_undone === null;
    historyPanel.hidden = roundTable.hidden && restoreButton.hidden;
    if (isFinished && previousUpdate.stage !== "finished") showConfetti(element);
  }

  return { element, render };
}

/**
 * @param {PadSession} session @param {Outbox} outbox
 * @param {boolean} isDealerKnown False while a queued round makes `update.dealer` stale.
 */
function createWinnerPicker(session, outbox, isDealerKnown) {
  const buttons = session.seatedPlayers.map((player) =>
    createButton(
      [
        ...createPlayerLabel(session, player),
        isDealerKnown && player.id === session.update.dealer && createDealerBadge(),
      ],
      () => openNewRoundDialog(session, outbox, player.id),
      { "data-key": `winner ${player.id}`, "data-debounce": true, "aria-haspopup": "dialog" },
    ),
  );
  const title = _("Who went out?");
  return [
    h("h2", {}, createIcon("crown"), title),
    h("div", { class: "winner-picker", role: "group", "aria-label": title }, buttons),
  ];
}
