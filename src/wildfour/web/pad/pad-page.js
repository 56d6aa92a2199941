// The controller of a score pad's page: selects the screen, and announces changes.

import { showErrorPage } from "../home/home-page.js";
import { createButton } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { announce, offlineNotice, showConnectionStatus } from "../lib/notifications.js";
import { awaitModule, setTitle, showScreen } from "../lib/page.js";
import { loadStylesheet } from "../lib/stylesheets.js";
import { deleteBookmark, savePadBookmark } from "../net/bookmarks.js";
import { Outbox } from "./outbox.js";
import { connectToPad } from "./pad-session.js";
import { createScoreScreen } from "./score-screen.js";
import { createSetupScreen } from "./setup-screen.js";

/** @import { PadUpdate } from "../net/pad-protocol.js" */
/** @import { ErrorMessage } from "../net/protocol.js" */
/** @import { PadSession } from "./pad-session.js" */

/** @param {string} padId */
export async function showPadPage(padId) {
  await awaitModule(loadStylesheet("/static/pad/pad.css"));
  setTitle(_("Score pad"));
  connectToPad(padId, {
    onReady: showScreens,
    onStatusChange: showConnectionStatus,
    onFatalError: (error) => showFatalError(padId, error),
  });
}

/** @param {PadSession} session */
function showScreens(session) {
  const setupScreen = createSetupScreen(session);
  const scoreScreen = createScoreScreen(session, new Outbox(session));
  /** @param {PadUpdate} previousUpdate */
  const render = (previousUpdate) => {
    const screen = session.update.stage === "agreeing" ? setupScreen : scoreScreen;
    showScreen(screen.element);
    screen.render(previousUpdate);
    const sentences = describeChanges(session.update, previousUpdate);
    // Deferred past the `close` event of any dialog, which moves and clears the live region.
    if (sentences.length) requestAnimationFrame(() => setTimeout(() => announce(...sentences)));
  };
  savePadBookmark(session.padId);
  session.listeners.add(render);
  render(session.update);
}

/** @param {PadUpdate} update @param {PadUpdate} previousUpdate */
function describeChanges({ rounds, last_undone, result_text }, previousUpdate) {
  const undoneRound = previousUpdate.rounds.find(({ id }) => id === last_undone);
  const previousTexts = new Map(previousUpdate.rounds.map(({ id, text }) => [id, text]));
  const changedRounds = rounds.filter(({ id, text }) => previousTexts.get(id) !== text);
  return [
    ...(undoneRound ? [_("Round {round} was undone.", { round: undoneRound.number })] : []),
    ...changedRounds.map(({ text }) => text),
    ...(result_text && result_text !== previousUpdate.result_text ? [result_text] : []),
  ];
}

/** @param {string} padId @param {ErrorMessage} error */
function showFatalError(padId, { code, message }) {
  offlineNotice.remove();
  if (code === "no_such_pad") deleteBookmark(padId);
  const reloadButton = createButton(_("Try again"), () => location.reload());
  showErrorPage(message, code !== "no_such_pad" && reloadButton);
}
