// The television's view of a round in play: the seats, the piles and the current turn.

import { h, renderIfChanged } from "../lib/dom.js";
import { CountdownTimer } from "../table/countdown-timer.js";
import { EventAnimator, showBubble } from "../table/event-animator.js";
import { PilesView } from "../table/piles.js";
import { SeatsView } from "../table/seats.js";
import { describeTurn } from "../table/turn-status.js";

/** @import { Session } from "../net/session.js" */

const REACTION_DURATION_MS = 4000;

export class RoundView {
  #seats = new SeatsView();
  #piles = new PilesView(null);
  #turnLabel = h("h2");
  #countdownTimer = new CountdownTimer();
  /** @type {number[]} By seat. */
  #playerIds = [];
  element = h(
    "div",
    { class: "display-round" },
    this.#seats.element,
    this.#piles.element,
    h("div", { class: "display-status" }, this.#turnLabel, this.#countdownTimer.element),
  );

  /** @param {Session} session */
  render(session) {
    const { room, game, views, catch_up } = session.update;
    if (!game) return;
    const events = views[0]?.events.map(({ event }) => event) ?? [];
    const turnDescription = describeTurn(session, game);
    this.#playerIds = room.seats.map(({ id }) => id);
    if (events.some(({ type }) => type === "RoundStarted")) this.#piles.clear();
    this.#seats.render(room, game, null);
    this.#piles.render(game, !catch_up && events.some(({ type }) => type === "Played"));
    renderIfChanged(this.#turnLabel, turnDescription, () => turnDescription);
    this.#countdownTimer.render(game.countdown);
    if (catch_up) return;
    new EventAnimator({
      seats: this.#seats,
      piles: this.#piles,
      playerCount: room.seats.length,
      visibleSeat: null,
      newCards: [],
      playedCardRect: undefined,
    }).animateEvents(events);
  }

  /** Does nothing for a watcher. @param {number} playerId @param {string} text */
  showReaction(playerId, text) {
    const seatElement = this.#seats.getSeatElement(this.#playerIds.indexOf(playerId));
    if (seatElement) showBubble(seatElement, text, "chat", REACTION_DURATION_MS);
  }

  dispose() {
    this.#countdownTimer.render(null);
  }
}
