// The dialog that shows a challenger the challenged hand, and who draws.

import { createCardRow } from "../art/cards.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, h } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { announce } from "../lib/notifications.js";
import { getSentences } from "./event-log.js";

/** @import { NarratedEvent, Update } from "../net/protocol.js" */
/** @typedef {{accusedName: string, isBluff: boolean, cards: string[], verdict: NarratedEvent,
 * consequences: NarratedEvent[]}} ChallengeOutcome */

export class ChallengeDialog {
  /**
   * @type {Map<number | null, ChallengeOutcome>} By the challenger's seat. An outcome is kept here
   * while the cover is shown.
   */
  #unseenOutcomes = new Map();
  /** @type {HTMLDialogElement | undefined} */
  #dialog;

  /** @param {Update} update */
  handleUpdate({ views, room }) {
    // On a shared device these events omit the drawn cards, because the dialog opens over the
    // cover.
    const commonEvents = views[0].events;
    if (commonEvents.some(({ event }) => event.type === "RoundStarted")) {
      this.#unseenOutcomes.clear();
    }
    for (const { seat, events } of views) {
      const index = events.findIndex(({ event }) => event.type === "Challenged" && event.shown);
      const event = events[index]?.event;
      if (event?.type !== "Challenged" || !event.shown) continue;
      this.#unseenOutcomes.set(seat, {
        accusedName: isolateName(room.seats[event.accused].name),
        isBluff: event.bluff,
        cards: event.shown,
        verdict: events[index],
        consequences: commonEvents.slice(index + 1),
      });
    }
  }

  /**
   * Opens if `seat` has made a challenge and not yet seen its outcome.
   * @param {number | null} seat
   */
  openForSeat(seat) {
    const outcome = this.#unseenOutcomes.get(seat);
    if (!outcome) return;
    this.#unseenOutcomes.delete(seat);
    const { accusedName, isBluff, cards, verdict, consequences } = outcome;
    const penaltyEvent = consequences.find(({ event }) => event.type === "Drew");
    this.close();
    this.#dialog = openDialog(
      isBluff ? _("It was a bluff!") : _("It was honest"),
      [
        h("p", {}, _("Only you can see the cards that {name} held:", { name: accusedName })),
        createCardRow(cards),
        penaltyEvent && h("p", {}, penaltyEvent.text),
        createButton(_("Got it"), () => this.close(), {
          class: "button primary",
          autofocus: true,
          "data-debounce": true,
        }),
      ],
      "challenge-result",
    );
    announce(...getSentences([verdict, ...consequences])); // Opening a dialog interrupts speech.
  }

  close() {
    this.#dialog?.close();
  }
}
