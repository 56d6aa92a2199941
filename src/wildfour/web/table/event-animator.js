// The animation and sound of each event. The DOM already shows the state after the events.

import { CARD_BACK, createCardImage } from "../art/cards.js";
import {
  MOVE_DURATION_MS,
  animateBadge,
  animateCopy,
  animateFrom,
  appendTemporarily,
  canAnimate,
} from "../lib/animation.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { playSound } from "../lib/sound.js";

/** @import { GameEvent } from "../net/protocol.js" */
/** @import { PilesView } from "./piles.js" */
/** @import { SeatsView } from "./seats.js" */

const MAX_ANIMATED_CARDS = 8;
const CARD_STAGGER_MS = 70;
const BUBBLE_DURATION_MS = 1700;

export class EventAnimator {
  /** The delay before the next event's animation starts. */
  #delayMs = 0;
  /** @type {Set<number>} */
  #seatsWithBubble = new Set();

  /**
   * @param {object} context
   * @param {SeatsView} context.seats
   * @param {PilesView} context.piles
   * @param {number} context.playerCount
   * @param {number | null} context.visibleSeat The seat whose hand is displayed.
   * @param {HTMLElement[]} context.newCards The cards that this update added to that hand.
   * @param {DOMRect | undefined} context.playedCardRect The previous position of the card that it
   * played.
   */
  constructor(context) {
    this.context = context;
    this.deckRect = context.piles.deck.getBoundingClientRect();
  }

  /** @param {GameEvent[]} events */
  animateEvents(events) {
    for (const event of events) this.#animateEvent(event);
  }

  /** @param {GameEvent} event */
  #animateEvent(event) {
    const { seats, piles, playerCount, visibleSeat, playedCardRect } = this.context;
    switch (event.type) {
      case "Dealt":
        return this.#animateTransfer(
          this.deckRect,
          event.seat,
          event.count,
          (event.seat * CARD_STAGGER_MS) / playerCount,
        );
      case "TurnedUp":
        this.#delayMs += MAX_ANIMATED_CARDS * CARD_STAGGER_MS;
        return this.#animateDiscard(this.deckRect);
      case "Played":
        if (event.jumped) this.#showSeatBubble(event.seat, _("Jump in!"), "reverse");
        this.#animateDiscard(
          (event.seat === visibleSeat && playedCardRect) || seats.getSeatRect(event.seat),
        );
        return event.card[0] === "W" && playSound("wild", this.#delayMs);
      case "Drew":
        if (event.reason === "penalty")
          this.#showSeatBubble(event.seat, `+${event.count}`, "penalty", "bad");
        this.#animateTransfer(this.deckRect, event.seat, event.count);
        return (this.#delayMs += MOVE_DURATION_MS);
      case "Swapped":
        this.#showSeatBubble(event.other, _("Swap!"), "wild");
        this.#animateTransfer(seats.getSeatRect(event.seat), event.other, MAX_ANIMATED_CARDS / 2);
        return this.#animateTransfer(
          seats.getSeatRect(event.other),
          event.seat,
          MAX_ANIMATED_CARDS / 2,
        );
      case "Rotated":
        showBubble(piles.element, _("Hands move on!"));
        for (let seat = 0; seat < playerCount; seat++) {
          this.#animateTransfer(
            seats.getSeatRect(seat),
            (seat + event.direction + playerCount) % playerCount,
            3,
          );
        }
        return playSound("wild", this.#delayMs);
      case "Reversed":
        showBubble(piles.element, _("Reverse!"));
        return playSound("reverse", this.#delayMs);
      case "Deflected":
        return this.#animateDeflection(event);
      case "Skipped":
        // A penalty's bubble takes precedence over the skip's.
        return (
          this.#seatsWithBubble.has(event.seat) ||
          this.#showSeatBubble(event.seat, _("Skip!"), "skip", "bad")
        );
      case "CalledUno":
        return this.#showSeatBubble(event.seat, _("Uno!"), "uno", "good");
      case "Caught":
        return this.#showSeatBubble(event.seat, _("Gotcha!"), "caught", "bad");
      case "Challenged":
        return this.#showSeatBubble(
          event.accused,
          event.bluff ? _("Bluff!") : _("Honest!"),
          "caught",
        );
      case "RoundWon":
        return playSound(
          [null, event.seat, event.partner].includes(visibleSeat) ? "won" : "lost",
          this.#delayMs,
        );
    }
  }

  /** @param {Extract<GameEvent, {type: "Deflected"}>} event */
  #animateDeflection({ seat, target, count }) {
    const { seats } = this.context;
    const badge = h("b", { class: "moving-penalty", "aria-hidden": true }, `+${count}`);
    this.#showSeatBubble(seat, _("Deflect!"), "skip", "good");
    animateBadge(badge, seats.getSeatRect(seat), seats.getSeatRect(target), this.#delayMs);
    if (!canAnimate()) showBubble(seats.getSeatElement(target), `+${count}`, "bad");
  }

  /** @param {DOMRect} startRect */
  #animateDiscard(startRect) {
    const { topCard } = this.context.piles;
    if (topCard) animateFrom(topCard, startRect, this.#delayMs);
    playSound("card", this.#delayMs + MOVE_DURATION_MS / 3);
    this.#delayMs += MOVE_DURATION_MS * 0.7;
  }

  /**
   * @param {DOMRect} startRect @param {number} seat @param {number} cardCount
   * @param {number} extraDelayMs
   */
  #animateTransfer(startRect, seat, cardCount, extraDelayMs = 0) {
    const { seats, visibleSeat, newCards, playerCount } = this.context;
    const startDelayMs = this.#delayMs + extraDelayMs;
    const animatedCount = Math.min(
      cardCount,
      playerCount > 5 && seat !== visibleSeat ? 4 : MAX_ANIMATED_CARDS,
    );
    const staggerMs =
      (CARD_STAGGER_MS * MAX_ANIMATED_CARDS) / Math.max(newCards.length, MAX_ANIMATED_CARDS);
    if (seat === visibleSeat)
      newCards
        .splice(0)
        .forEach((card, index) => animateFrom(card, startRect, startDelayMs + index * staggerMs));
    const endRect = seats.getSeatRect(seat);
    for (let index = 0; index < animatedCount; index++) {
      if (seat !== visibleSeat)
        animateCopy(
          createCardImage(CARD_BACK),
          startRect,
          endRect,
          startDelayMs + index * CARD_STAGGER_MS,
        );
      if (seat === visibleSeat || !extraDelayMs)
        playSound("card", startDelayMs + index * CARD_STAGGER_MS);
    }
  }

  /**
   * @param {number} seat @param {string} text @param {string} soundName @param {string} [variant]
   */
  #showSeatBubble(seat, text, soundName, variant) {
    if (!this.#seatsWithBubble.has(seat))
      showBubble(this.context.seats.getSeatElement(seat), text, variant);
    this.#seatsWithBubble.add(seat);
    playSound(soundName, this.#delayMs);
  }
}

/**
 * Shows `text` in a bubble over a seat or the piles.
 * @param {Element} parent @param {string} text @param {string} [variant]
 */
export function showBubble(parent, text, variant, durationMs = BUBBLE_DURATION_MS) {
  parent.querySelector(".bubble")?.remove();
  appendTemporarily(
    parent,
    h("b", { class: "bubble", "data-variant": variant, "aria-hidden": true }, text),
    durationMs,
  );
}
