// A score pad on a television: the invitation, then the totals and the chart, then the podium.

import { createIcon } from "../art/icons.js";
import { DisplayHeader } from "../display/header.js";
import { createDisplayInvitation } from "../display/invitation.js";
import { createPodium } from "../display/podium.js";
import { showErrorPage } from "../home/home-page.js";
import { showConfetti } from "../lib/animation.js";
import { h, renderIfChanged, setChildren } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { awaitModule, setTitle, showScreen } from "../lib/page.js";
import { loadStylesheet } from "../lib/stylesheets.js";
import { setWakeLock } from "../lib/wake-lock.js";
import { LobbyCodeRefresher } from "../room/lobby-code.js";
import { createPlayerLabel, getTeamIndices } from "./components.js";
import { connectToPad } from "./pad-session.js";
import { summarizePadRules } from "./rules-panel.js";
import { createRanking, createTotalsChart, describeMatch } from "./standings.js";

/** @import { PadUpdate } from "../net/pad-protocol.js" */
/** @import { PadSession } from "./pad-session.js" */

const MAX_SINGLE_COLUMN_PLAYERS = 5;

/** @param {string} padId */
export async function showPadDisplay(padId) {
  await awaitModule(loadStylesheet("/static/display/display.css"));
  await awaitModule(loadStylesheet("/static/pad/display.css"));
  setTitle(_("Television"));
  setWakeLock(true);
  const header = new DisplayHeader();
  const view = h("div", { class: "display-view" });
  const screen = h("main", { class: "display" }, header.element, view);
  const codeElement = h("b", { class: "display-code" });
  let host = "";
  const codeRefresher = new LobbyCodeRefresher(`/p/${padId}`, () => {
    header.setCode(host, codeRefresher.code);
    setChildren(codeElement, codeRefresher.code);
  });

  /** @param {PadSession} session @param {PadUpdate} previousUpdate */
  function render(session, previousUpdate) {
    const { update } = session;
    const { stage, rounds, next_pad } = update;
    if (next_pad && !previousUpdate.next_pad) return location.replace(`/p/${next_pad}/tv`);
    header.setMatchLabel(stage !== "agreeing" && describeMatch(update, rounds.length + 1));
    renderIfChanged(view, update, () => {
      if (stage === "agreeing") return createLobbyView(session, codeElement);
      return stage === "scoring" ? createScoresView(session) : createPodiumView(update);
    });
    if (stage === "finished" && previousUpdate.stage !== stage) showConfetti(screen);
  }

  /** @param {PadSession} session */
  function showSession(session) {
    host = new URL(session.tableUrl).host;
    session.listeners.add((previousUpdate) => render(session, previousUpdate));
    render(session, session.update);
    showScreen(screen);
  }

  /** @param {boolean} isConnected */
  function handleStatusChange(isConnected) {
    header.setConnected(isConnected);
    if (isConnected) codeRefresher.start();
    else codeRefresher.stop();
  }

  /** @param {{message: string}} error */
  function handleFatalError({ message }) {
    codeRefresher.stop();
    setWakeLock(false);
    showErrorPage(message, h("a", { href: "/tv", class: "button large" }, _("Type a code")));
  }

  const handlers = {
    onReady: showSession,
    onStatusChange: handleStatusChange,
    onFatalError: handleFatalError,
  };
  connectToPad(padId, handlers, true);
}

/** @param {PadSession} session @param {HTMLElement} codeElement */
function createLobbyView(session, codeElement) {
  const items = session.seatedPlayers.map((player) =>
    h(
      "li",
      {},
      createPlayerLabel(session, player),
      player.claimed && player.agreed && createIcon("tick"),
    ),
  );
  return h(
    "div",
    { class: "display-lobby" },
    h("section", { class: "display-invitation" }, createDisplayInvitation(session, codeElement)),
    h(
      "section",
      { class: "display-roster" },
      h("h2", {}, _("Players")),
      h("ol", { "data-compact": items.length >= MAX_SINGLE_COLUMN_PLAYERS }, items),
      h(
        "div",
        { class: "display-rules" },
        createIcon("rules"),
        h("p", {}, summarizePadRules(session)),
      ),
    ),
  );
}

/** @param {PadSession} session */
function createScoresView(session) {
  const { update } = session;
  const ranking = createRanking(session);
  const rowCount = ranking.querySelectorAll(".member").length;
  const name = update.dealer && isolateName(session.getPlayer(update.dealer).name);
  return h(
    "div",
    { class: "display-pad", "data-compact": rowCount > MAX_SINGLE_COLUMN_PLAYERS },
    h("div", { class: "scores" }, ranking),
    h(
      "section",
      {},
      name && h("h2", {}, _("{name} deals next", { name })),
      h("p", {}, update.rounds.at(-1)?.text),
      createTotalsChart(update),
    ),
  );
}

/** @param {PadUpdate} update */
function createPodiumView(update) {
  const { players, settings, scoring, result_text } = update;
  const podium = createPodium(
    { seats: players, settings },
    { teams: getTeamIndices(update), scores: players.map(({ total }) => total), scoring },
    players.map(({ rank }) => rank ?? 0),
  );
  return h("div", { class: "display-results" }, h("h2", {}, result_text), h("div", {}, podium));
}
