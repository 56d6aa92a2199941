// The table screen: renders each update, then plays its animations, sounds and announcements.

import { h, setAttributes } from "../lib/dom.js";
import { formatRoundName } from "../lib/formatting.js";
import { _, ngettext } from "../lib/gettext.js";
import {
  announce,
  attachNotifications,
  clearAnnouncements,
  clearToasts,
} from "../lib/notifications.js";
import { awaitModule, setTitle } from "../lib/page.js";
import { signalTurn } from "../lib/sound.js";
import { toggleChat } from "../room/chat-button.js";
import { openRulebook } from "../room/rulebook.js";
import { ChallengeDialog } from "./challenge-dialog.js";
import { EventAnimator, showBubble } from "./event-animator.js";
import { EventLog, getSentences } from "./event-log.js";
import { MoveController } from "./move-controller.js";
import { PilesView, describeDirection } from "./piles.js";
import { PlayerPanel } from "./player-panel.js";
import { PrivacyCover } from "./privacy-cover.js";
import { describeCatch, describePosition, getPrompt, getTip } from "./prompt.js";
import { SeatsView } from "./seats.js";
import { bindShortcuts, openShortcutDialog } from "./shortcuts.js";
import { Toolbar } from "./toolbar.js";
import { isLocalTurn } from "./turn-status.js";

/** @import { GameEvent, GameSnapshot, Message } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */
/** @import { ActionButton } from "./action-bar.js" */
/** @import { ResultsDialog } from "./results-dialog.js" */

const EMOTE_DURATION_MS = 3000;
const DEAL_EVENT_TYPES = ["RoundStarted", "Dealt", "PutBack", "TurnedUp"];

export class TableScreen {
  #seats = new SeatsView();
  #log = new EventLog();
  #piles = new PilesView(() => this.moves.drawCard());
  #challengeDialog = new ChallengeDialog();
  #cover;
  /** @type {ResultsDialog | undefined} Loaded when the first round ends. */
  #results;
  #listenerController = new AbortController();
  #isMoveHeld = false;
  #wasLocalTurn = false;
  #announcedPromptKey = "";

  /** @param {Session} session Its update must have a game. */
  constructor(session) {
    const game = /** @type {GameSnapshot} */ (session.update.game);
    this.session = session;
    this.#cover = new PrivacyCover(session.connection.tableId, () => this.#handleCoverChange());
    const view = this.#cover.getVisibleView(session.update);
    this.moves = new MoveController(session, game, view, () => this.#renderState());
    this.toolbar = new Toolbar(session, () => this.#log.open());
    const components = {
      ownSeat: this.#seats.ownSeat,
      latestEvent: this.#log.latestEvent,
      cover: this.#cover,
    };
    this.playerPanel = new PlayerPanel(this.moves, components);
    const surface = h("div", { class: "table-surface" });
    const main = h(
      "main",
      {},
      surface,
      this.#seats.element,
      this.#piles.element,
      this.#log.recentEvents,
      this.playerPanel.elements,
    );
    this.element = h("div", { class: "table" }, this.toolbar.element, main);
    const { signal } = this.#listenerController;
    bindShortcuts(this.#createCommands(), () => this.playerPanel.focus(), signal);
    // A dialog returns the focus to the control that had it, which may have been removed since.
    document.addEventListener("close", () => this.playerPanel.restoreFocus(), {
      capture: true,
      signal,
    });
    document.addEventListener("visibilitychange", () => this.#handleVisibilityChange(), { signal });
  }

  render() {
    const { update } = this.session;
    const { game } = update;
    if (!game) return;
    const wasShared = this.#cover.isShared;
    this.#cover.handleUpdate(update);
    if (this.#cover.isShared && !wasShared) this.#log.clear(); // It names one seat's cards.
    this.#log.appendEvents(this.#cover.getCommonView(update).events, update.notices, game.round);
    this.#challengeDialog.handleUpdate(update);
    if (!this.element.isConnected) return;

    const playedCardRect = this.playerPanel.hand.findCardButton(game.top)?.getBoundingClientRect();
    const previousSeat = this.moves.view.seat;
    const isNewRound = game.round !== this.moves.game.round;
    const events = update.views[0].events.map(({ event }) => event);
    if (events.some(({ type }) => type === "RoundStarted")) this.#piles.clear();
    if (events.some((event) => isHandReplacement(event, previousSeat)))
      this.playerPanel.hand.clear();
    this.#piles.render(
      game,
      events.some(({ type }) => type === "Played"),
    );
    const newCards = this.#renderState();
    const { view } = this.moves;
    const hasOwnEvent = (/** @type {string} */ type) =>
      events.some((event) => event.type === type && "seat" in event && event.seat === view.seat);
    if (!update.catch_up && (hasOwnEvent("Drew") || hasOwnEvent("Played"))) {
      this.playerPanel.hand.markDrawn(hasOwnEvent("Received") ? [] : newCards);
    }
    if (this.#results) this.#results.render(game);
    else if (game.result) this.#loadResults();
    attachNotifications(); // A dialog that has just closed still contains the live region.
    if (isNewRound) this.playerPanel.restoreFocus();
    this.playerPanel.countdownTimer.render(game.countdown, game.turn === view.seat && !game.result);

    // A catch-up update is not animated, unless it contains only the deal.
    if (!update.catch_up || events.every(({ type }) => DEAL_EVENT_TYPES.includes(type))) {
      const playerCount = game.counts.length;
      const context = {
        seats: this.#seats,
        piles: this.#piles,
        playerCount,
        visibleSeat: view.seat,
        newCards,
        playedCardRect,
      };
      new EventAnimator(context).animateEvents(events);
      announce(...getSentences(view.events), ...update.notices);
    }
    // A lost challenge covers the hand, but the challenger is still holding the device.
    this.#challengeDialog.openForSeat(update.catch_up ? view.seat : previousSeat);
    this.#notifyTurn();
  }

  /** @param {Message} message */
  handleMessage(message) {
    if (message.type !== "held") return;
    this.#isMoveHeld = true;
    this.#renderState();
  }

  /**
   * Shows a chat line or a reaction under the prompt, and `bubbleText` at the sender's seat.
   * @param {number} playerId @param {string} sentence @param {string} [bubbleText]
   */
  showRemark(playerId, sentence, bubbleText) {
    if (!this.element.isConnected) return;
    this.#log.appendEvents([], [sentence], this.moves.game.round);
    const seat = this.session.room.seats.findIndex(({ id }) => id === playerId);
    if (bubbleText && seat >= 0)
      showBubble(this.#seats.getSeatElement(seat), bubbleText, "chat", EMOTE_DURATION_MS);
  }

  dispose() {
    this.#listenerController.abort();
    this.#results?.close();
    this.playerPanel.countdownTimer.render(null);
  }

  async #loadResults() {
    const { ResultsDialog } = await awaitModule(import("./results-dialog.js"));
    const { game } = this.session.update;
    if (!game || !this.element.isConnected) return;
    this.#results ??= new ResultsDialog(this.session);
    this.#renderState();
    this.#results.render(game);
  }

  /** @returns {HTMLElement[]} The cards that are new in the hand. */
  #renderState() {
    const { update, room } = this.session;
    const { game } = update;
    if (!game) return [];
    const focusedElement = document.activeElement;
    const view = this.#cover.getVisibleView(update);
    if (this.moves.view.seat !== null && view.seat !== this.moves.view.seat) {
      clearToasts(); // Both can name the cards of the seat that was visible.
      clearAnnouncements();
    }
    this.#cover.render(update, game);
    this.moves.updateState(game, view);
    this.#isMoveHeld &&= this.moves.pendingKinds.size > 0;
    const ownSeats = update.views.flatMap(({ seat }) => seat ?? []);
    const previousSeat = ownSeats.find((seat) => seat === this.session.viewerSeat);
    this.session.viewerSeat = view.seat ?? previousSeat ?? ownSeats[0] ?? null;
    const isInTurn = game.turn === view.seat && !game.result && !room.paused;
    const mustDraw = isInTurn && view.legal.every(({ kind }) => kind === "draw");
    setAttributes(this.element, {
      "data-color": game.color ?? "W",
      "data-in-turn": isInTurn,
      "data-paused": room.paused,
    });
    setAttributes(this.#piles.deck, { "data-highlighted": mustDraw });
    this.toolbar.render(game);
    this.#seats.render(room, game, this.session.viewerSeat);
    const newCards = this.playerPanel.render(
      getPrompt(this.moves, this.#isMoveHeld),
      this.#listFallbackActions(game),
    );
    if (focusedElement !== document.body) this.playerPanel.restoreFocus();
    return newCards;
  }

  /** @param {GameSnapshot} game @returns {ActionButton[]} */
  #listFallbackActions(game) {
    const { session } = this;
    const results = game.result && this.#results;
    const scoresActions = results ? [{ label: _("Scores"), onClick: () => results.open() }] : [];
    if (session.room.paused && session.isHost) {
      const onClick = () => session.sendRequest("pause", { paused: false });
      return [...scoresActions, { label: _("Resume"), onClick, variant: "primary" }];
    }
    if (results) return results.nextAction ? [...scoresActions, results.nextAction] : scoresActions;
    const hideAction = { label: _("Hide my cards"), onClick: () => this.#cover.hideCards() };
    return this.#cover.isHandRevealed && game.turn !== this.moves.view.seat ? [hideAction] : [];
  }

  #handleCoverChange() {
    this.#renderState();
    this.#challengeDialog.openForSeat(this.moves.view.seat);
    this.#notifyTurn();
  }

  /** A shared device may be unlocked by a different player. */
  #handleVisibilityChange() {
    if (!document.hidden || !this.#cover.isShared) return;
    this.#challengeDialog.close();
    this.#cover.hideCards();
  }

  /** Signals a local turn through the title, a sound, a vibration and the live region. */
  #notifyTurn() {
    const { game, view } = this.moves;
    const { room } = this.session;
    const isOwnTurn = isLocalTurn(this.session);
    const turnTitle = _("Your turn");
    setTitle(isOwnTurn ? `● ${turnTitle}` : formatRoundName(game.round));
    if (isOwnTurn && !this.#wasLocalTurn) {
      clearToasts(); // Toasts cover the prompt.
      signalTurn(350);
    }
    this.#wasLocalTurn = isOwnTurn;
    const catchSentence = describeCatch(this.moves);
    const isRelevant = isOwnTurn || view.legal.length || room.paused || catchSentence;
    const prompt = isRelevant ? getPrompt(this.moves, false) : "";
    const promptKey = `${game.moment} ${view.seat} ${prompt}`;
    if (prompt && promptKey !== this.#announcedPromptKey) {
      // The catch is first, because it lasts only a moment.
      const sentences = [catchSentence, prompt, getTip(this.moves), describePosition(this.moves)];
      announce(...sentences.filter((sentence) => sentence !== null));
    }
    this.#announcedPromptKey = promptKey;
  }

  #createCommands() {
    const { moves, session } = this;
    const announcePosition = () => {
      const handSizes = session.room.seats.map(({ name }, seat) =>
        ngettext("{name} has {count} card.", "{name} has {count} cards.", moves.game.counts[seat], {
          name,
        }),
      );
      const direction = describeDirection(moves.game);
      announce(getPrompt(moves, false), describePosition(moves), direction, ...handSizes);
    };
    return {
      "+": () => moves.playContinuingCard(this.playerPanel.hand.focusedCard ?? ""),
      D: () => moves.drawCard(),
      P: () => moves.sendAction("pass"),
      X: () => moves.sendAction("challenge"),
      U: () => moves.callUno(),
      C: () => moves.catchPlayer(),
      J: () => moves.jumpIn(),
      H: () => moves.requestHint(),
      S: announcePosition,
      L: () => this.#log.open(),
      R: () => openRulebook(session),
      E: () => toggleChat(session),
      M: () => this.toolbar.toggleSound(),
      "?": openShortcutDialog,
    };
  }
}

/**
 * Whether `event` replaces the whole hand of `seat`.
 * @param {GameEvent} event @param {number | null} seat
 */
function isHandReplacement(event, seat) {
  return (event.type === "Dealt" || event.type === "Received") && event.seat === seat;
}
