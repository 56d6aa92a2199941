// The pad's rules links, and its less frequent actions.

import { listGroupIds, loadCredentials } from "../group/credentials.js";
import { openConfirmDialog, openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { _, language } from "../lib/gettext.js";
import { openTelevisionDialog } from "../room/invitation.js";
import { createAction, createLinkButton } from "./components.js";
import { openGroupDialog } from "./group-dialog.js";
import { createPlayersEditor } from "./players-editor.js";
import { createRulesEditor, createRulesLinks, summarizePadRules } from "./rules-panel.js";

/** @import { PadSession } from "./pad-session.js" */

/** @param {PadSession} session */
export function createToolsContent(session) {
  const { stage, group, rounds } = session.update;
  const memberGroupIds = listGroupIds().filter((groupId) => loadCredentials(groupId).token);
  const csvUrl = `${session.connection.path}/scores.csv?language=${language}`;
  const actions = [
    createAction("people", _("Join or leave"), () =>
      openEditorDialog(session, _("Players"), createPlayersEditor),
    ),
    createAction("edit", _("Rules and deck"), () =>
      openEditorDialog(session, _("Rules and deck"), createRulesEditor),
    ),
    createAction("television", _("Show on a television"), () => openTelevisionDialog(session)),
    (group || memberGroupIds.length > 0) &&
      createAction("chart", group?.name ?? _("Count it in a group"), () =>
        openGroupDialog(session, memberGroupIds),
      ),
    rounds.length > 0 &&
      createLinkButton("download", _("Download as CSV"), { href: csvUrl, download: true }),
    rounds.length > 0 &&
      stage === "scoring" &&
      createAction("last", _("End the match"), () => confirmEarlyFinish(session)),
  ];
  return [
    h("h2", {}, _("Our rules")),
    h("p", { class: "muted" }, summarizePadRules(session)),
    createRulesLinks(session),
    h("div", { class: "pad-actions" }, actions),
  ];
}

/**
 * @param {PadSession} session @param {string} title
 * @param {(session: PadSession) => {elements: HTMLElement[], render: () => void}} createEditor
 */
function openEditorDialog(session, title, createEditor) {
  const { elements, render } = createEditor(session);
  session.bindDialog(openDialog(title, elements, "pad"), render);
}

/** @param {PadSession} session */
function confirmEarlyFinish(session) {
  const texts = {
    title: _("End the match?"),
    message: _("Whoever leads now wins. You can still resume the match afterwards."),
    confirmLabel: _("End the match"),
    cancelLabel: _("Play on"),
  };
  openConfirmDialog(texts, () => session.sendRequest("finish"));
}
