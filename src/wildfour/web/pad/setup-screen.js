// The screen before the first round: the players, the invitation and the agreement on the rules.

import { openConfirmDialog, openDialog } from "../lib/dialogs.js";
import { createHiddenText, h, renderIfChanged, setAttributes } from "../lib/dom.js";
import { formatList, isolateName } from "../lib/formatting.js";
import { createNameForm } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { showToast } from "../lib/notifications.js";
import { preferences } from "../lib/storage.js";
import { createInvitation } from "../room/invitation.js";
import { createAction, createPageHeader } from "./components.js";
import { createPlayersEditor } from "./players-editor.js";
import { createRulesEditor, createRulesLinks, summarizePadRules } from "./rules-panel.js";

/** @import { PadUpdate } from "../net/pad-protocol.js" */
/** @import { PadSession } from "./pad-session.js" */

const MAIN_ACTION_ATTRIBUTES = { class: "button primary large", "data-key": "main" };

/** @param {PadSession} session */
export function createSetupScreen(session) {
  const playersEditor = createPlayersEditor(session);
  const rulesEditor = createRulesEditor(session);
  const invitationPanel = h("section", { class: "panel secondary" });
  const rulesLinks = h("div");
  const footer = h("footer", { class: "lobby-footer" });
  const playersPanel = h(
    "section",
    { class: "panel" },
    h("h2", {}, _("Who is playing?")),
    playersEditor.elements,
  );
  const rulesPanel = h(
    "section",
    { class: "panel rules-panel" },
    h("h2", {}, _("Rules")),
    rulesEditor.elements,
    rulesLinks,
  );
  const main = h(
    "main",
    {},
    h("h1", {}, createHiddenText(_("Play with real cards"))),
    h("div", {}, playersPanel, invitationPanel),
    rulesPanel,
  );
  const element = h(
    "div",
    { class: "lobby pad", "data-rules-first": true },
    createPageHeader(session),
    main,
    footer,
  );

  /** @param {PadUpdate} previousUpdate */
  function render(previousUpdate) {
    const { update } = session;
    setAttributes(element, { "data-guest": !update.is_host });
    playersEditor.render();
    rulesEditor.render();
    renderIfChanged(invitationPanel, session.tableUrl, () => [
      h("h2", {}, _("Invite people")),
      h("p", {}, _("One phone is enough. Others can agree to the rules and follow the score.")),
      createInvitation(session),
    ]);
    renderIfChanged(rulesLinks, update.settings, () => createRulesLinks(session));
    renderIfChanged(footer, update, () => createFooterContent(session));
    if (
      hasAgreed(previousUpdate) &&
      !hasAgreed(update) &&
      update.revision !== previousUpdate.revision
    )
      showToast(_("The rules have changed. Read them, then agree again."));
  }

  return { element, render };
}

/** Returns whether this device is a guest's, and its players agree. @param {PadUpdate} update */
function hasAgreed({ is_host, you = [], waiting_for }) {
  return !is_host && you.length > 0 && !you.some((id) => waiting_for.includes(id));
}

/** @param {PadSession} session */
function createFooterContent(session) {
  const { update } = session;
  const isAgreed = hasAgreed(update);
  const status = update.is_host
    ? (update.cannot_start ?? describeMissingAgreements(session))
    : isAgreed && _("Waiting for the host to start.");
  const button = update.is_host
    ? createAction(null, _("Start"), () => startScoring(session), {
        ...MAIN_ACTION_ATTRIBUTES,
        "data-waiting": Boolean(update.cannot_start),
      })
    : createAction(isAgreed ? "tick" : null, _("I agree"), () => toggleAgreement(session), {
        ...MAIN_ACTION_ATTRIBUTES,
        "aria-pressed": isAgreed,
      });
  const summary = h("p", { class: "summary" }, summarizePadRules(session));
  return [h("div", {}, summary, status && h("p", { class: "muted" }, status)), button];
}

/** Returns null if everyone agrees. @param {PadSession} session */
function describeMissingAgreements(session) {
  const names = session.update.waiting_for.map((id) => isolateName(session.getPlayer(id).name));
  return names.length ? _("Not agreed yet: {names}", { names: formatList(names) }) : null;
}

/** @param {PadSession} session */
function startScoring(session) {
  const message = describeMissingAgreements(session);
  if (!message || session.update.cannot_start) return session.sendRequest("start");
  const texts = { title: _("Start anyway?"), confirmLabel: _("Start"), cancelLabel: _("Cancel") };
  openConfirmDialog({ ...texts, message }, () => session.sendRequest("start", { force: true }));
}

/** A device that has no player is first asked who it belongs to. @param {PadSession} session */
function toggleAgreement(session) {
  const { revision, you } = session.update;
  if (you?.length)
    return session.sendRequest("agree", { revision, agreed: !hasAgreed(session.update) });
  /** @param {Promise<boolean>} claimRequest */
  const agreeAfter = async (claimRequest) => {
    if (!(await claimRequest)) return;
    dialog.close();
    await session.sendRequest("agree", { revision });
  };
  const claimButtons = session.seatedPlayers
    .filter(({ claimed }) => !claimed)
    .map(({ id: player, name }) =>
      createAction(null, _("I’m {name}", { name: isolateName(name) }), () =>
        agreeAfter(session.sendRequest("claim_player", { player })),
      ),
    );
  const texts = { label: _("Not on the list? Your name"), submitLabel: _("I agree") };
  const form = createNameForm(texts, preferences.name, (name) =>
    agreeAfter(session.sendRequest("add_players", { names: [name], claim: true })),
  );
  if (claimButtons.length) form.querySelector("input")?.removeAttribute("autofocus");
  const claimRow = claimButtons.length > 0 && h("div", { class: "button-row" }, claimButtons);
  const dialog = openDialog(_("Who are you?"), [claimRow, form]);
}
