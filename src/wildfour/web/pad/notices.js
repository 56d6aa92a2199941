// The entries that need attention: queued, rejected, conflicting or questioned.

import { h } from "../lib/dom.js";
import { formatRoundName, isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { createAction } from "./components.js";
import { openCorrectionDialog, openQueuedEntryDialog } from "./entry-dialog.js";
import { createHandList } from "./round-table.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { PadConflict, PadRound, Resolution } from "../net/pad-protocol.js" */
/** @import { Outbox, OutboxItem } from "./outbox.js" */
/** @import { PadSession } from "./pad-session.js" */

/** @type {Record<Resolution, string>} */
const RESOLUTION_LABELS = {
  discard: _("Keep the first"),
  replace: _("Use the second"),
  append: _("They are two rounds"),
};

/** @param {PadSession} session @param {Outbox} outbox */
export function createNotices(session, outbox) {
  const { conflicts, rounds } = session.update;
  return [
    ...conflicts.map((conflict) => createConflictNotice(session, conflict)),
    ...rounds
      .filter(({ questions }) => questions.length)
      .map((round) => createQuestionNotice(session, outbox, round)),
    ...outbox.displayedItems.map((item) => createOutboxNotice(session, outbox, item)),
  ];
}

/** @param {string} title @param {Child[]} content @param {Child[]} buttons */
function createNotice(title, content, buttons) {
  const buttonRow = buttons.some(Boolean) && h("div", { class: "button-row" }, buttons);
  return h("section", { class: "panel pad-notice" }, h("h2", {}, title), content, buttonRow);
}

/** @param {PadSession} session @param {PadConflict} conflict */
function createConflictNotice(session, conflict) {
  const round = session.findRound(conflict.round);
  /** @param {string} heading @param {PadRound | PadConflict} entry */
  const createVersion = (heading, { winner, hands }) => [
    h("h3", {}, _("{title}: {rule}", { title: heading, rule: describeWinner(session, winner) })),
    createHandList(session, hands),
  ];
  const buttons = /** @type {Resolution[]} */ (Object.keys(RESOLUTION_LABELS)).map((resolution) =>
    createAction(null, RESOLUTION_LABELS[resolution], () =>
      session.sendRequest("resolve_conflict", { conflict: conflict.id, resolution }),
    ),
  );
  const content = [
    ...(round ? createVersion(_("First entry"), round) : [h("p", {}, conflict.text)]),
    ...createVersion(_("Second entry"), conflict),
  ];
  const title = _("Two entries differ");
  const prefix = round ? `${formatRoundName(round.number)} · ` : "";
  return createNotice(prefix + title, content, buttons);
}

/** @param {PadSession} session @param {Outbox} outbox @param {PadRound} round */
function createQuestionNotice(session, outbox, round) {
  return createNotice(
    _("Is round {round} right?", { round: round.number }),
    round.questions.map((question) => h("p", {}, question)),
    [
      createAction("edit", _("Correct it"), () => openCorrectionDialog(session, outbox, round)),
      createAction("tick", _("It is right"), () =>
        session.sendRequest("confirm_round", { round: round.id }),
      ),
    ],
  );
}

/** @param {PadSession} session @param {Outbox} outbox @param {OutboxItem} item */
function createOutboxNotice(session, outbox, item) {
  const { id, entry, error, wasSent } = item;
  const isEditable = Boolean(error) || !wasSent;
  return createNotice(
    `${formatRoundName(entry.number)} · ${describeWinner(session, entry.winner)}`,
    [h("p", {}, describeItemStatus(outbox, item))],
    [
      isEditable &&
        createAction("edit", _("Correct it"), () => openQueuedEntryDialog(session, outbox, item)),
      isEditable && createAction("close", _("Discard it"), () => outbox.deleteItem(id)),
    ],
  );
}

/** @param {Outbox} outbox @param {OutboxItem} item */
function describeItemStatus(outbox, item) {
  if (item.error) return _("Not counted: {reason}", { reason: item.error });
  const round = outbox.findBlockingItem(item)?.entry.number;
  return round
    ? _("Saved on this phone. It is sent once you correct or discard round {round}.", { round })
    : _("Saved on this phone. It is sent once the connection is back.");
}

/** @param {PadSession} session @param {number} playerId */
function describeWinner(session, playerId) {
  return _("{name} went out", { name: isolateName(session.getPlayer(playerId).name) });
}
