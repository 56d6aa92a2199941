// Read-only views of a table's settings: the summary line and the rulebook dialog.

import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { createDifferenceList, formatRulesSummary } from "../rules/differences.js";
import { buildRulesUrl } from "../rules/links.js";

/** @import { TableSettings } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

/**
 * @param {Pick<Session, "rulebook" | "welcome"> & {room: {settings: TableSettings}}} session
 */
export function summarizeRules({ room, rulebook, welcome }) {
  return formatRulesSummary(welcome.texts, rulebook, room.settings.target);
}

/** @param {Session} session */
export function summarizeSettings(session) {
  const { timer } = session.room.settings;
  const timerLabel = timer && _("{seconds} s a move", { seconds: timer });
  return [summarizeRules(session), timerLabel].filter(Boolean).join(" · ");
}

/** @param {Session} session */
export function openRulebook(session) {
  const { sections, differences } = session.rulebook;
  const sectionElements = sections.flatMap(({ heading, paragraphs }) => [
    h("h3", {}, heading),
    ...paragraphs.map((paragraph) => h("p", {}, paragraph)),
  ]);
  const summary = h("p", { class: "summary" }, summarizeSettings(session));
  // A new tab keeps the table's connection open.
  const href = buildRulesUrl("/rules", session.room.settings);
  const link = h("a", { href, target: "_blank", class: "button" }, _("Questions and referee"));
  const content = [summary, createDifferenceList(differences), link, ...sectionElements];
  openDialog(_("The rules at this table"), content, "prose");
}
