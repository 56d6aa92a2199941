// The controller of a table's television page: handles the server's messages, and selects the view.

import { showErrorPage } from "../home/home-page.js";
import { h, setChildren } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { awaitModule, setTitle, showScreen } from "../lib/page.js";
import { loadStylesheet } from "../lib/stylesheets.js";
import { setWakeLock } from "../lib/wake-lock.js";
import { Connection } from "../net/connection.js";
import { Session } from "../net/session.js";
import { EMOTE_EMOJI } from "../table/toolbar.js";
import { ActivityFeed } from "./activity-feed.js";
import { DisplayHeader } from "./header.js";
import { LobbyCodeRefresher } from "../room/lobby-code.js";
import { LobbyView } from "./lobby-view.js";
import { ResultsView } from "./results-view.js";
import { RoundView } from "./round-view.js";

/** @import { Emoted, ErrorMessage, Message, Rulebook, Update, Welcome } from "../net/protocol.js" */

/** The time for which the winning card is shown before the results. */
const RESULTS_DELAY_MS = 1800;

/** @param {string} tableId */
export async function showDisplay(tableId) {
  await awaitModule(loadStylesheet("/static/display/display.css"));
  return new DisplayController(tableId);
}

class DisplayController {
  /** @type {Welcome | undefined} */
  #welcome;
  /** @type {Rulebook | undefined} */
  #rulebook;
  /** @type {Session | undefined} */
  #session;
  /** @type {LobbyView | RoundView | ResultsView | undefined} */
  #view;
  #resultsTimerId = 0;
  #feed = new ActivityFeed();
  #header = new DisplayHeader();
  #codeRefresher;
  #viewContainer = h("div", { class: "display-view" });
  #element = h(
    "main",
    { class: "display" },
    this.#header.element,
    this.#viewContainer,
    this.#feed.element,
  );

  /** @param {string} tableId */
  constructor(tableId) {
    setTitle(_("Television"));
    setWakeLock(true);
    /** @type {Connection} */
    this.connection = new Connection(
      tableId,
      (message) => this.#handleMessage(message),
      (isConnected) => this.#handleConnectionStatus(isConnected),
      { isDisplay: true },
    );
    this.#codeRefresher = new LobbyCodeRefresher(this.connection.path, () => this.#renderCode());
  }

  /** @param {Message} message */
  #handleMessage(message) {
    if (message.type === "welcome") this.#welcome = message;
    else if (message.type === "rulebook") this.#rulebook = message;
    else if (message.type === "update") this.#handleUpdate(message);
    else if (message.type === "chat") this.#feed.appendChat(message);
    else if (message.type === "emoted") this.#showReaction(message);
    else if (message.type === "error" && message.fatal) this.#handleFatalError(message);
  }

  /** @param {boolean} isConnected */
  #handleConnectionStatus(isConnected) {
    this.#header.setConnected(isConnected);
    if (isConnected) this.#codeRefresher.start();
    else this.#codeRefresher.stop();
  }

  /** @param {ErrorMessage} error */
  #handleFatalError({ message }) {
    clearTimeout(this.#resultsTimerId);
    this.#codeRefresher.stop();
    this.#view?.dispose();
    setWakeLock(false);
    showErrorPage(message, h("a", { href: "/tv", class: "button large" }, _("Type a code")));
  }

  /** @param {Emoted} reaction */
  #showReaction({ player, emote }) {
    const sender = this.#session?.members.find(({ id }) => id === player);
    if (!sender) return;
    const text = `${EMOTE_EMOJI[emote]} ${this.#welcome?.texts.emotes[emote]}`;
    this.#feed.appendMessage(sender.name, text);
    if (this.#view instanceof RoundView) this.#view.showReaction(player, text);
  }

  #renderCode() {
    if (!this.#session) return;
    const { code } = this.#codeRefresher;
    this.#header.setCode(new URL(this.#session.tableUrl).host, code);
    if (this.#view instanceof LobbyView) this.#view.setCode(code);
  }

  /** @param {Update} update */
  #handleUpdate(update) {
    const [welcome, rulebook] = [this.#welcome, this.#rulebook];
    if (!welcome || !rulebook) return;
    const session = (this.#session = new Session(this.connection, welcome, rulebook, update));
    showScreen(this.#element);
    this.#header.render(update);
    this.#feed.appendUpdate(update);
    clearTimeout(this.#resultsTimerId);
    if (!update.game) this.#renderView(LobbyView, session);
    else if (!update.game.result) this.#renderView(RoundView, session);
    else if (update.catch_up || !hasRoundWonEvent(update)) this.#renderView(ResultsView, session);
    else {
      this.#renderView(RoundView, session);
      const showResults = () => this.#renderView(ResultsView, session, RESULTS_DELAY_MS);
      this.#resultsTimerId = setTimeout(showResults, RESULTS_DELAY_MS);
    }
  }

  /**
   * @param {typeof LobbyView | typeof RoundView | typeof ResultsView} ViewClass
   * @param {Session} session @param {number} elapsedMs The age of `session.update`.
   */
  #renderView(ViewClass, session, elapsedMs = 0) {
    if (!(this.#view instanceof ViewClass)) {
      this.#view?.dispose();
      this.#view = new ViewClass();
      setChildren(this.#viewContainer, this.#view.element);
      this.#renderCode();
    }
    this.#view.render(session, elapsedMs);
  }
}

/** @param {Update} update */
function hasRoundWonEvent({ views }) {
  return views.some(({ events }) => events.some(({ event }) => event.type === "RoundWon"));
}
