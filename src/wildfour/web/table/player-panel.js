// The player's part of the table: the prompt, the action bar, and the hand or its cover.

import { createIcon } from "../art/icons.js";
import { createButton, h, setAttributes } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { ActionBar } from "./action-bar.js";
import { CountdownTimer } from "./countdown-timer.js";
import { HandView } from "./hand.js";
import { getTip } from "./prompt.js";

/** @import { ActionButton } from "./action-bar.js" */
/** @import { MoveController } from "./move-controller.js" */
/** @import { PrivacyCover } from "./privacy-cover.js" */

export class PlayerPanel {
  #prompt = h("p", { class: "prompt", tabindex: -1 });
  #tip = h("p", { class: "tip" });
  #actionBar = new ActionBar();
  #spectatorNotice = h(
    "p",
    { class: "spectator-notice muted" },
    _("You are watching. You can take a seat at the rematch."),
  );
  countdownTimer = new CountdownTimer();

  /**
   * @param {MoveController} moves
   * @param {{ownSeat: HTMLElement, latestEvent: HTMLElement, cover: PrivacyCover}} components
   */
  constructor(moves, { ownSeat, latestEvent, cover }) {
    this.moves = moves;
    this.cover = cover;
    this.latestEvent = latestEvent;
    this.hand = new HandView((card, element) => moves.playCard(card, element));
    this.hintButton = createButton([createIcon("hint"), _("Hint")], () => moves.requestHint(), {
      class: "hint-button",
    });
    const statusText = h("div", { class: "status-text" }, this.#prompt, this.#tip, latestEvent);
    const status = h(
      "div",
      { class: "status", "data-toast-container": true },
      ownSeat,
      statusText,
      this.countdownTimer.element,
      this.hintButton,
    );
    const handArea = h(
      "div",
      { class: "hand-area" },
      this.hand.element,
      cover.element,
      this.#spectatorNotice,
    );
    this.elements = [status, this.#actionBar.element, handArea];
  }

  /**
   * @param {string} prompt @param {ActionButton[]} fallbackActions Shown when the seat has no legal
   * move.
   * @returns {HTMLElement[]} The cards that are new in the hand.
   */
  render(prompt, fallbackActions) {
    const { game, view, session } = this.moves;
    const isInTurn = game.turn === view.seat && !game.result;
    this.#prompt.textContent = prompt;
    this.#tip.textContent = getTip(this.moves);
    this.#tip.hidden = !this.#tip.textContent;
    this.#tip.toggleAttribute("data-hint", Boolean(this.moves.hint));
    this.latestEvent.hidden = !this.#tip.hidden;
    this.#actionBar.render(this.moves, fallbackActions);
    this.#spectatorNotice.hidden = session.localSeatedPlayers.length > 0;
    setAttributes(this.hand.element, { hidden: !this.#spectatorNotice.hidden });
    setAttributes(this.hintButton, {
      hidden: !session.room.hints,
      disabled: !isInTurn || view.automatic,
    });
    const playableCards = new Set(view.legal.flatMap(({ card }) => card ?? []));
    const newCards = this.hand.render(
      view.hand.map(({ card }) => card),
      playableCards,
      isInTurn,
    );
    this.hand.markPending(this.moves.pendingCard);
    const hintedAction = this.moves.hint?.option;
    // The hint for a continuing play marks its button in the action bar instead.
    this.hand.markHinted(hintedAction?.continues ? null : (hintedAction?.card ?? null));
    return newCards;
  }

  /**
   * Focuses the hand, or the prompt if there is no hand. On the cover it is the heading: a button
   * would let a repeated Enter reveal the next player's cards.
   */
  focus() {
    const target = this.cover.element.hidden ? this.hand.defaultButton : this.cover.heading;
    (target ?? this.#prompt).focus({ preventScroll: true });
  }

  /** Calls `focus` unless a visible control has the focus. */
  restoreFocus() {
    const focusedElement = document.activeElement;
    const isOnControl = focusedElement !== document.body && focusedElement !== this.#prompt;
    if (!isOnControl || !focusedElement?.getClientRects().length) this.focus();
  }
}
