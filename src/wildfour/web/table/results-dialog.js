// The dialog after a round: every hand, its points and the totals.

import { createIcon } from "../art/icons.js";
import { showConfetti } from "../lib/animation.js";
import { closeDialogs, openDialog } from "../lib/dialogs.js";
import { createButton, findElement, h, renderIfChanged } from "../lib/dom.js";
import { formatList, isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { createReplayButton, createRoundList } from "../replay/replay-buttons.js";
import { renderBanners } from "../room/banners.js";
import { createChatButton } from "../room/chat-button.js";
import { createNudgeButton } from "../room/player-list.js";
import { createScoreboard } from "../room/scoreboard.js";
import { createShuffleCheck } from "../room/shuffle-check.js";
import { createGroupButton, createHostToolsButton } from "../room/table-buttons.js";
import { CountdownTimer } from "./countdown-timer.js";
import { describeWinner } from "./prompt.js";

/** @import { GameSnapshot, RoundResult } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */
/** @import { ActionButton } from "./action-bar.js" */

const OPEN_DELAY_MS = 1300;

export class ResultsDialog {
  #lastShownRound = 0;
  #timerId = 0;
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  #scores = h("div", { class: "scores" });
  #banners = h("div", { class: "banners" });
  #waitStatus = h("p", { class: "muted", role: "status" });
  #waitActions = h("div");
  #buttons = h("div", { class: "button-row" });
  #countdownTimer = new CountdownTimer();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** Opens once per round, after the animation of the last card. @param {GameSnapshot} game */
  render(game) {
    const { result } = game;
    if (!result) return this.close();
    const { room, update } = this.session;
    const isMatchOver = room.stage === "match_over";
    const scoresState = [result, room.stage, room.host, room.seats.map(({ name }) => name)];
    renderIfChanged(this.#scores, scoresState, () => [
      isMatchOver &&
        room.last_round &&
        h("p", { class: "ending" }, _("The host called the last round, so the leader wins.")),
      ...createScoreboard(room, game, result.match_ranks),
      createHostToolsButton(this.session),
      result.rounds.length > 1 && createRoundList(this.session),
      createShuffleCheck(game.hash, result.secret, room.next_hash),
    ]);
    const { nextAction } = this;
    renderBanners(this.#banners, this.session);
    renderIfChanged(this.#buttons, [nextAction, result.replay, room.group, room.host], () => [
      isMatchOver && createGroupButton(this.session),
      ...this.#createFooterButtons(result),
    ]);
    renderIfChanged(this.#waitStatus, this.#describeWait(), () => this.#describeWait());
    renderIfChanged(this.#waitActions, [room, update.you], () => this.#createWaitButton());
    this.#countdownTimer.render(game.countdown);
    if (this.#lastShownRound === game.round) return;
    this.#lastShownRound = game.round;
    this.#timerId = setTimeout(() => this.open(), update.catch_up ? 0 : OPEN_DELAY_MS);
  }

  /**
   * The action that continues the match, or null if this device has none.
   * @returns {ActionButton | null}
   */
  get nextAction() {
    const { session } = this;
    /** @type {ActionButton} */
    const rematchAction = {
      label: _("Rematch"),
      onClick: () => session.sendRequest("rematch"),
      variant: "primary",
    };
    if (session.update.last_match) return rematchAction;
    if (!session.localSeatedPlayers.length && !session.isHost) return null;
    if (session.room.stage === "match_over") return rematchAction;
    const isPressed = session.localSeatedPlayers.every((player) => player.ready) || undefined;
    return {
      label: _("Next round"),
      onClick: () => session.sendRequest("ready"),
      variant: "primary",
      isPressed,
    };
  }

  open() {
    const { game } = this.session.update;
    if (!game?.result || this.#dialog?.open) return;
    closeDialogs();
    const title = describeWinner({ game, session: this.session });
    this.#dialog = openDialog(title, this.#scores, "results");
    findElement(this.#dialog, "h2")?.after(createChatButton(this.session));
    const status = h(
      "div",
      { class: "status" },
      this.#waitStatus,
      this.#waitActions,
      this.#countdownTimer.element,
    );
    this.#dialog.append(h("div", { class: "dialog-footer" }, this.#banners, status, this.#buttons));
    findElement(this.#buttons, "[data-key=next]")?.focus();
    const { seats } = this.session.room;
    const isLocalWinner = game.result.winners.some((seat) => this.session.isLocal(seats[seat]));
    if (isLocalWinner || game.result.match_winner !== null) showConfetti(this.#dialog);
  }

  close() {
    clearTimeout(this.#timerId);
    this.#countdownTimer.render(null);
    this.#dialog?.close();
  }

  #describeWait() {
    const { room } = this.session;
    if (room.stage !== "round_over" || !this.nextAction?.isPressed) return "";
    const unreadyPlayers = room.seats.filter(({ bot, ready }) => !bot && !ready);
    const connectedPlayers = unreadyPlayers.filter(({ away }) => !away);
    const names = (connectedPlayers.length ? connectedPlayers : unreadyPlayers).map(({ name }) =>
      isolateName(name),
    );
    return names.length ? _("Waiting for {name}", { name: formatList(names) }) : "";
  }

  /** Separate from "Next round", so that neither focus nor a repeated tap can reach it. */
  #createWaitButton() {
    const { session } = this;
    const { paused } = session.room;
    const isWaiting = Boolean(this.#describeWait());
    if (!session.isHost)
      return (paused || (isWaiting && !session.host?.ready)) && createNudgeButton(session);
    const requestDeal = () => session.sendRequest("start");
    return isWaiting && !paused && createButton(_("Deal now"), requestDeal, { "data-key": "deal" });
  }

  /** @param {RoundResult} result */
  #createFooterButtons({ replay }) {
    const { nextAction } = this;
    const attributes = { class: "button primary", "data-key": "next", "data-debounce": true };
    return [
      replay && createReplayButton(this.session, replay),
      nextAction &&
        createButton(
          [nextAction.isPressed && createIcon("tick"), nextAction.label],
          nextAction.onClick,
          {
            ...attributes,
            "aria-pressed": nextAction.isPressed,
          },
        ),
    ];
  }
}
