// A pad's rules: the lobby's control, the deck, and the links to the rules pages.

import { h, renderIfChanged } from "../lib/dom.js";
import { createRadioGroup } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { SettingsQueue } from "../lobby/settings-queue.js";
import { summarizeRules } from "../room/rulebook.js";
import { buildRulesUrl } from "../rules/links.js";
import { RulesControl } from "../rules/rules-control.js";
import { createAction, createLinkButton } from "./components.js";

/** @import { DeckName } from "../net/pad-protocol.js" */
/** @import { PadSession } from "./pad-session.js" */

/** @type {Record<DeckName, string>} */
const DECK_LABELS = { classic: _("108 cards"), modern: _("112 cards") };

/** @param {PadSession} session */
export function createRulesEditor(session) {
  const settingsQueue = new SettingsQueue(
    () => session.update.settings,
    (settings) => session.sendRequest("configure", { settings }),
    render,
  );
  const control = new RulesControl(session.welcome.texts, (changes) =>
    settingsQueue.submitChanges(changes),
  );
  const deckField = h("div", { class: "target-field" });
  const hostAction = h("div", { class: "button-row" });
  let deckRequestCount = 0; // A dependency, so that a rejected choice is reverted.

  /** @param {DeckName} deck */
  async function selectDeck(deck) {
    await session.sendRequest("configure", { deck });
    deckRequestCount++;
    render();
  }

  function render() {
    const { deck, is_host: isEditable = false, host_away } = session.update;
    control.render({ settings: settingsQueue.settings, rulebook: session.rulebook, isEditable });
    renderIfChanged(deckField, [deck, isEditable, deckRequestCount], () => [
      createRadioGroup(
        _("Your deck"),
        /** @type {DeckName[]} */ (Object.keys(DECK_LABELS)),
        deck,
        (name) => DECK_LABELS[name],
        isEditable ? selectDeck : null,
      ),
      h("p", { class: "muted" }, _("Newer decks have 112 cards, with four extra wilds.")),
    ]);
    hostAction.hidden = isEditable || !host_away;
  }

  hostAction.append(
    createAction("crown", _("Take over as host"), () => session.sendRequest("take_host")),
  );
  return { elements: [hostAction, control.element, deckField], render };
}

/** @param {PadSession} session */
export function summarizePadRules({ update, rulebook, welcome }) {
  return summarizeRules({ room: update, rulebook, welcome });
}

/** The pages open in a new tab, so that the pad stays live. @param {PadSession} session */
export function createRulesLinks({ update: { settings } }) {
  /** @param {Parameters<typeof buildRulesUrl>[0]} path */
  const getAttributes = (path) => ({ href: buildRulesUrl(path, settings), target: "_blank" });
  return h(
    "div",
    { class: "pad-tiles" },
    createLinkButton("hint", _("Look up a rule"), getAttributes("/rules")),
    createLinkButton("cards", _("Ask the referee"), getAttributes("/rules/referee")),
    createLinkButton("rules", _("Print our rules"), getAttributes("/rules/sheet")),
  );
}
