// The table's toolbar.

import { createIcon } from "../art/icons.js";
import { createButton, h, renderIfChanged, setAttributes, setChildren } from "../lib/dom.js";
import { formatClockTime, formatRoundName, formatTarget } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { awaitModule } from "../lib/page.js";
import { preferences, savePreferences } from "../lib/storage.js";
import { createChatButton } from "../room/chat-button.js";
import { openRulebook } from "../room/rulebook.js";
import { formatDifferences } from "../rules/differences.js";

/** @import { IconName } from "../art/icons.js" */
/** @import { GameSnapshot } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

/** @type {Record<string, string>} */
export const EMOTE_EMOJI = {
  hello: "👋",
  nice: "👏",
  wow: "😮",
  oops: "🙈",
  laugh: "😂",
  thanks: "💛",
};

export class Toolbar {
  #title = h("h1");
  /** @type {Promise<typeof import("./menu-dialog.js")> | undefined} */
  #menuImport;
  #soundButton = createToolbarButton("sound", _("Sound"), () => this.toggleSound());

  /** @param {Session} session @param {() => void} onOpenLog */
  constructor(session, onOpenLog) {
    this.session = session;
    const { differences } = session.rulebook; // Constant during a match.
    const differencesLabel = formatDifferences(differences);
    const rulesButton = createToolbarButton("rules", _("Rules"), () => openRulebook(session));
    setAttributes(rulesButton, {
      "aria-description": differences && differencesLabel,
      "data-count": differences?.length,
    });
    this.element = h(
      "header",
      { class: "toolbar" },
      createToolbarButton("menu", _("Menu"), () => this.#openMenu()),
      this.#title,
      rulesButton,
      createToolbarButton("log", _("What happened"), onOpenLog),
      createChatButton(session),
      this.#soundButton,
      differences &&
        h("p", { class: "rules-summary", onclick: () => openRulebook(session) }, differencesLabel),
    );
    this.#renderSoundButton();
  }

  /** @param {GameSnapshot} game */
  render(game) {
    const { room, lastRoundDeadline } = this.session;
    const endLabel = room.last_round
      ? room.stage === "playing" && _("Last round")
      : lastRoundDeadline && _("Until {time}", { time: formatClockTime(lastRoundDeadline) });
    renderIfChanged(this.#title, [game.round, endLabel], () => [
      formatRoundName(game.round),
      " ",
      endLabel
        ? h("small", { class: "end-label" }, endLabel)
        : h("small", {}, formatTarget(room.settings.target, game.scoring)),
    ]);
    // Not part of the first load, but present before the connection can fail in mid-round.
    if (this.session.update.views[0].events.some(({ event }) => event.type === "Played"))
      this.#importMenu();
  }

  toggleSound() {
    savePreferences({ sound: !preferences.sound });
    this.#renderSoundButton();
  }

  #renderSoundButton() {
    setAttributes(this.#soundButton, { "aria-pressed": preferences.sound });
    setChildren(this.#soundButton, createIcon(preferences.sound ? "sound" : "muted"));
  }

  #importMenu() {
    return (this.#menuImport ??= import("./menu-dialog.js"));
  }

  async #openMenu() {
    const { openMenu } = await awaitModule(this.#importMenu());
    if (!document.querySelector("dialog[open]")) openMenu(this.session); // Not after a second tap.
  }
}

/** @param {IconName} iconName @param {string} label @param {() => unknown} onClick */
function createToolbarButton(iconName, label, onClick) {
  return createButton(createIcon(iconName), onClick, {
    class: "icon-button",
    "aria-label": label,
    title: label,
  });
}
