// The controller of a table's page: handles the server's messages, and selects the screen.

import { showErrorPage } from "../home/home-page.js";
import { createButton, h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { offlineNotice, showConnectionStatus, showToast } from "../lib/notifications.js";
import { awaitModule, setTitle, showScreen } from "../lib/page.js";
import { setWakeLock } from "../lib/wake-lock.js";
import { deleteBookmark, updateBookmark } from "../net/bookmarks.js";
import { Connection } from "../net/connection.js";
import { Session } from "../net/session.js";
import { recordRounds } from "../replay/replay-buttons.js";
import { TableScreen } from "../table/table-screen.js";
import { renderTurnStatus } from "../table/turn-status.js";
import { announceBanners, renderBanners } from "./banners.js";
import { loadChat } from "./chat-button.js";
import { recordCommitment } from "./shuffle-check.js";

/** @import { JoinScreen } from "../lobby/join-screen.js" */
/** @import { LobbyScreen } from "../lobby/lobby-screen.js" */
/** @import { Chat, Emoted } from "../net/protocol.js" */
/** @import { ErrorMessage, Message, Rulebook, Update, Welcome } from "../net/protocol.js" */

const MEMBERSHIP_ENDED_CODES = ["removed", "moved", "reassigned", "no_such_table"];

export class TableController {
  /** @type {Welcome | undefined} */
  #welcome;
  /** @type {Rulebook | undefined} */
  #rulebook;
  /** @type {Session | undefined} */
  #session;
  /** @type {LobbyScreen | TableScreen | undefined} */
  #screen;
  /** @type {JoinScreen | undefined} */
  #joinScreen;
  /** Keeps the messages in order while a screen's module is loading. */
  #messageQueue = Promise.resolve();
  /**
   * Reused, because each `import()` costs a task, in which a response could overtake its update.
   * @type {Promise<typeof import("../lobby/lobby-screen.js")> | undefined}
   */
  #lobbyImport;
  /** @type {string | undefined} */
  #checkedGroupId;
  #banners = h("div", { class: "banners" });

  /** @param {string} tableId */
  constructor(tableId) {
    document.body.prepend(this.#banners);
    /** @type {Connection} */
    this.connection = new Connection(
      tableId,
      (message) => this.#enqueueMessage(message),
      showConnectionStatus,
    );
  }

  /** @param {Message} message */
  #enqueueMessage(message) {
    this.#messageQueue = this.#messageQueue
      .then(() => this.#handleMessage(message))
      .catch(reportError);
  }

  /** @param {Message} message */
  async #handleMessage(message) {
    if (message.type === "welcome") this.#welcome = message;
    else if (message.type === "rulebook") this.#rulebook = message;
    else if (message.type === "update") await this.#handleUpdate(message);
    else if (message.type === "error" && message.fatal) this.#handleFatalError(message);
    else if (message.type === "error" && !message.id) showToast(message.message);
    else if (message.type === "chat" || message.type === "emoted") this.#handleChat(message);
    else if (this.#screen instanceof TableScreen) this.#screen.handleMessage(message);
  }

  /** Not awaited, so that loading the chat delays no update. @param {Chat | Emoted} message */
  async #handleChat(message) {
    if (!this.#session) return;
    (await loadChat(this.#session)).handleMessage(message, (...remark) => {
      if (this.#screen instanceof TableScreen) this.#screen.showRemark(...remark);
    });
  }

  /** @param {Update} update */
  async #handleUpdate(update) {
    const [welcome, rulebook] = [this.#welcome, this.#rulebook];
    if (!welcome || !rulebook) return;
    const isFirstUpdate = !this.#session;
    const session = (this.#session ??= new Session(this.connection, welcome, rulebook, update));
    session.update = keepFinalScores(session.update, update);
    session.welcome = welcome;
    session.rulebook = rulebook;
    session.updateLastRoundDeadline(update.last_round_ms);
    setWakeLock(["playing", "round_over"].includes(update.room.stage) && !update.room.paused);
    updateBookmark(session);
    recordCommitment(update);
    recordRounds(update);
    this.#saveGroupMembership(session);
    const [lobbyModule, joinModule, transferModule] = await awaitModule(
      Promise.all([
        session.update.game ? null : (this.#lobbyImport ??= import("../lobby/lobby-screen.js")),
        update.you.length ? null : import("../lobby/join-screen.js"),
        isFirstUpdate && location.hash ? import("./seat-transfer.js") : null,
      ]),
    );
    transferModule?.redeemUrlFragment(session);
    renderTurnStatus(session);
    const ScreenClass = lobbyModule?.LobbyScreen ?? TableScreen;
    if (!(this.#screen instanceof ScreenClass)) {
      this.#screen?.dispose();
      this.#screen = new ScreenClass(session);
    }
    if (joinModule) {
      if (!this.#joinScreen?.element.isConnected)
        this.#joinScreen = new joinModule.JoinScreen(session);
      this.#joinScreen.render();
    } else showScreen(this.#screen.element);
    announceBanners(session);
    renderBanners(this.#banners, session);
    // A table behind the join screen still records its log.
    this.#screen.render();
  }

  /** Checks once for each group. @param {Session} session */
  async #saveGroupMembership({ room: { group }, localPlayers, welcome }) {
    if (!group || group === this.#checkedGroupId || !localPlayers.length) return;
    this.#checkedGroupId = group;
    (await import("../group/seating.js")).saveFoundingToken(group, welcome.token);
  }

  /** @param {ErrorMessage} error */
  #handleFatalError({ code, message }) {
    this.#screen?.dispose();
    offlineNotice.remove();
    this.#banners.remove();
    this.#session?.chat?.then(({ element }) => element.remove());
    setWakeLock(false);
    setTitle();
    const isReplaced = code === "replaced";
    if (MEMBERSHIP_ENDED_CODES.includes(code)) deleteBookmark(this.connection.tableId);
    const reloadButton = createButton(_("Play here instead"), () => location.reload(), {
      class: "button primary large",
    });
    showErrorPage(message, isReplaced && reloadButton);
  }
}

/**
 * Returns `update`, unless another player's rematch would replace the final scores on this device.
 * Then it returns the finished match from `previousUpdate`, with this device's part of `update`.
 * @param {Update} previousUpdate @param {Update} update @returns {Update}
 */
function keepFinalScores(previousUpdate, update) {
  const { room, you, last_match } = update;
  const isOnScores = [...room.seats, ...room.watchers].some(
    ({ id, on_scores }) => on_scores && you.includes(id),
  );
  const isSameMatch =
    previousUpdate.room.stage === "match_over" &&
    previousUpdate.game?.result?.replay === last_match?.game.result?.replay;
  if (!isOnScores || !isSameMatch) return update;
  const { host, owner, group, chat_off } = room;
  return {
    ...update,
    room: { ...previousUpdate.room, host, owner, group, chat_off },
    game: previousUpdate.game,
    views: previousUpdate.views.map((view) => ({ ...view, events: [] })),
  };
}
