// On a shared device: which seat's cards may be visible, and the cover shown between turns.

import { createButton, h, renderIfChanged } from "../lib/dom.js";
import { guardAgainstRepeatTap } from "../lib/double-tap.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { loadItem, saveItem } from "../lib/storage.js";

/** @import { GameSnapshot, NarratedEvent, SeatView, Update } from "../net/protocol.js" */

export class PrivacyCover {
  /** @type {number | null} The seat whose owner has asked to see their cards. */
  #revealedSeat = null;
  /** @type {Update | undefined} */
  #previousUpdate;
  #storageKey;
  #buttons = h("div", { class: "button-row" });
  heading = h("h2", { tabindex: -1 });
  element = h("div", { class: "privacy-cover" }, this.heading, this.#buttons);

  /** @param {string} tableId @param {() => void} onChange */
  constructor(tableId, onChange) {
    this.onChange = onChange;
    this.#storageKey = `shared.${tableId}`;
    /**
     * True from when the device has two seats until its only remaining player asks for their
     * cards. It is stored, because whoever has just left may reload the page.
     * @type {boolean}
     */
    this.isShared = loadItem(this.#storageKey, false);
  }

  get isHandRevealed() {
    return this.#revealedSeat !== null;
  }

  /**
   * Hides the revealed hand if another player may take the device after `update`.
   * @param {Update} update
   */
  handleUpdate(update) {
    if (getSeatViews(update).length > 1 && !this.isShared) this.#setShared(true);
    const previousUpdate = this.#previousUpdate;
    if (previousUpdate && shouldHide(this.#revealedSeat, previousUpdate, update))
      this.#revealedSeat = null;
    this.#previousUpdate = update;
  }

  /** Returns a view that anyone who uses this device may read. @param {Update} update */
  getCommonView({ views: [view] }) {
    return this.isShared ? redactView(view) : view;
  }

  /** @param {Update} update */
  getVisibleView(update) {
    const revealedView = getSeatViews(update).find(({ seat }) => seat === this.#revealedSeat);
    return revealedView ?? this.getCommonView(update);
  }

  /** @param {Update} update @param {GameSnapshot} game */
  render(update, game) {
    const ownSeats = update.views.flatMap(({ seat }) => seat ?? []);
    this.element.hidden =
      !this.isShared || !ownSeats.length || this.isHandRevealed || !!game.result;
    // Recreating the buttons later restarts their repeat-tap guard.
    if (this.element.hidden) return renderIfChanged(this.#buttons, null, () => null);
    const isOwnTurn = ownSeats.includes(game.turn);
    const seats = isOwnTurn ? [game.turn] : ownSeats;
    const names = seats.map((seat) => isolateName(update.room.seats[seat].name));
    renderIfChanged(this.heading, isOwnTurn && names, () =>
      isOwnTurn ? _("Pass the device to {name}", { name: names[0] }) : _("The cards are hidden"),
    );
    renderIfChanged(this.#buttons, [seats, names, ownSeats], () =>
      seats.map((seat, index) => this.#createRevealButton(seat, names[index], ownSeats.length)),
    );
  }

  hideCards() {
    this.#revealedSeat = null;
    this.onChange();
  }

  /** @param {number} seat @param {string} name @param {number} ownSeatCount */
  #createRevealButton(seat, name, ownSeatCount) {
    const revealCards = () => {
      if (ownSeatCount > 1) this.#revealedSeat = seat;
      else this.#setShared(false);
      this.onChange();
    };
    const attributes = { class: "button primary large", "data-debounce": true, "data-key": seat };
    return guardAgainstRepeatTap(createButton(_("I’m {name}", { name }), revealCards, attributes));
  }

  /** @param {boolean} isShared */
  #setShared(isShared) {
    this.isShared = isShared;
    saveItem(this.#storageKey, isShared || null);
  }
}

/** @param {Update} update */
function getSeatViews({ views }) {
  return views.filter(({ seat }) => seat !== null);
}

/**
 * Whether `update` ends the request of `seat` to see its cards.
 * @param {number | null} seat @param {Update} previousUpdate @param {Update} update
 */
function shouldHide(seat, previousUpdate, update) {
  const { game, room, views } = update;
  if (!game || game.result || update.catch_up || game.round !== previousUpdate.game?.round)
    return true;
  if (room.paused && !previousUpdate.room.paused) return true;
  const getSeats = (/** @type {Update} */ { views }) => views.map((view) => view.seat).join();
  if (getSeats(update) !== getSeats(previousUpdate)) return true;
  if (
    views[0].events.some((narratedEvent) => narratedEvent.stand_in) &&
    previousUpdate.game.turn === seat
  )
    return true;
  if (game.turn === seat) return false;
  const hasPlayed = views[0].events.some(
    ({ event }) => event.type === "Played" && event.seat === seat,
  );
  return (
    hasPlayed || previousUpdate.game.turn === seat || views.some((view) => view.seat === game.turn)
  );
}

/**
 * Returns `view` without anything that only its seat may know.
 * @param {SeatView} view @returns {SeatView}
 */
function redactView({ events }) {
  return {
    seat: null,
    events: events.map((narratedEvent) =>
      isPrivate(narratedEvent) ? { ...narratedEvent, text: null } : narratedEvent,
    ),
    hand: [],
    legal: [],
    bluff_warning: null,
    challenge_tip: null,
    automatic: false,
  };
}

/** @param {NarratedEvent} narratedEvent */
function isPrivate({ event }) {
  if (event.type === "Challenged") return event.shown !== null;
  return event.type !== "LeftWith" && "cards" in event && event.cards !== null;
}
