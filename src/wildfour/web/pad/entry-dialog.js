// The three ways into the entry form: a new round, a correction and a queued entry.

import { StoredMap } from "../lib/stored-map.js";
import { EntryForm } from "./entry-form.js";

/** @import { PadRound } from "../net/pad-protocol.js" */
/** @import { Outbox, OutboxItem, RoundEntry } from "./outbox.js" */
/** @import { PadSession } from "./pad-session.js" */

const MAX_DRAFT_COUNT = 5;

/** @type {StoredMap<RoundEntry | null>} By pad id. A draft survives the dialog, and a reload. */
const drafts = new StoredMap("pad-drafts", MAX_DRAFT_COUNT);

/** @param {PadSession} session @param {Outbox} outbox @param {number} winner */
export function openNewRoundDialog(session, outbox, winner) {
  const { padId, update } = session;
  const number = outbox.nextRoundNumber;
  const draft = drafts.get(padId);
  const hands = draft?.number === number ? draft.hands : [];
  new EntryForm(
    session,
    { number, seen_seq: update.seq, winner, hands },
    (entry) => {
      outbox.addEntry(entry);
      drafts.set(padId, null);
    },
    (entry) => drafts.set(padId, entry),
  );
}

/** @param {PadSession} session @param {Outbox} outbox @param {PadRound} round */
export function openCorrectionDialog(session, outbox, { id, number, winner, hands }) {
  const inputs = hands.map(({ player, cards, extra_points }) => ({
    player,
    cards,
    points: extra_points ?? undefined,
  }));
  const initialEntry = { round: id, number, seen_seq: session.update.seq, winner, hands: inputs };
  new EntryForm(session, initialEntry, (entry) => outbox.addEntry(entry));
}

/** @param {PadSession} session @param {Outbox} outbox @param {OutboxItem} item */
export function openQueuedEntryDialog(session, outbox, item) {
  new EntryForm(session, item.entry, (entry) => outbox.addEntry(entry, item));
}
