// The lobby screen: invitations, settings and agreement before the deal.

import { createWordmark } from "../art/cards.js";
import { createIcon } from "../art/icons.js";
import { saveOpponents } from "../home/bot-setup.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, createHiddenText, h, renderIfChanged, setAttributes } from "../lib/dom.js";
import { BOT_LEVELS, BOT_LEVEL_LABELS } from "../lib/formatting.js";
import { createNameForm, createRadioGroup } from "../lib/forms.js";
import { _, ngettext, pgettext } from "../lib/gettext.js";
import { announce } from "../lib/notifications.js";
import { setTitle } from "../lib/page.js";
import { preferences, savePreferences } from "../lib/storage.js";
import { createChatButton } from "../room/chat-button.js";
import { createInvitation } from "../room/invitation.js";
import {
  createNudgeButton,
  createPlayerList,
  createShareDeviceButton,
  renamePlayer,
} from "../room/player-list.js";
import { openRulebook, summarizeRules, summarizeSettings } from "../room/rulebook.js";
import { createScoreboard } from "../room/scoreboard.js";
import { createShuffleCheck } from "../room/shuffle-check.js";
import { createGroupButton, createHostToolsButton } from "../room/table-buttons.js";
import { RulesControl } from "../rules/rules-control.js";
import { SettingsQueue } from "./settings-queue.js";

/** @import { BotLevel, LastMatch, TableSettings, Update } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

const TIMER_CHOICES = [null, 15, 30, 60];

/** @type {Record<BotLevel, string>} */
const ADD_BOT_LABELS = {
  easy: _("Add easy bot"),
  medium: _("Add medium bot"),
  hard: _("Add hard bot"),
};

export class LobbyScreen {
  #settingsQueue;
  #rulesControl;
  #wasCreatedWithBots;
  #hasAgreed = false;
  #announcedAlert = "";
  #hasShownScores = false;
  #invitationPanel = h("section", { class: "panel secondary" });
  #namePanel = h("section", { class: "panel" });
  #playersPanel = h("section", { class: "panel" });
  #timerField = h("div");
  #shufflePanel = h("section", { class: "panel secondary" });
  #footer = h("footer", { class: "lobby-footer" });

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#wasCreatedWithBots = session.room.seats.some((player) => player.bot);
    this.#settingsQueue = new SettingsQueue(
      () => session.room.settings,
      (settings, changes) => this.#sendSettings(settings, changes),
      () => this.#renderPanels(),
    );
    this.#rulesControl = new RulesControl(session.welcome.texts, (changes) =>
      this.#settingsQueue.submitChanges(changes),
    );
    const rulesPanel = h(
      "section",
      { class: "panel rules-panel" },
      h("h2", {}, _("Rules")),
      this.#rulesControl.element,
      this.#timerField,
    );
    this.element = h(
      "div",
      { class: "lobby" },
      h(
        "header",
        { class: "page-header" },
        h("a", { href: "/" }, createWordmark()),
        createChatButton(session),
        createButton([createIcon("rules"), _("How to play")], () => openRulebook(session)),
      ),
      h(
        "main",
        {},
        h("h1", {}, createHiddenText(_("Lobby"))),
        h(
          "div",
          {},
          this.#namePanel,
          this.#invitationPanel,
          this.#playersPanel,
          this.#shufflePanel,
        ),
        rulesPanel,
      ),
      this.#footer,
    );
  }

  render() {
    if (!this.element.isConnected) return;
    const { update, localSeatedPlayers } = this.session;
    setTitle(_("Lobby"));
    announce(...update.notices);
    this.#announceAlert();
    this.#hasAgreed =
      localSeatedPlayers.length > 0 && localSeatedPlayers.every((player) => player.ready);
    this.#renderPanels();
    if (update.last_match && this.#isOnScores && !this.#hasShownScores)
      this.#openScores(update.last_match);
  }

  dispose() {}

  /**
   * Also stores changed rules for "Play against bots".
   * @param {TableSettings} settings @param {Partial<TableSettings>} changes
   */
  async #sendSettings(settings, changes) {
    const response = await this.session.sendRequest("configure", { settings });
    if (response.type !== "ack" || !("rules" in changes || "target" in changes)) return;
    const { rules, target } = this.session.room.settings;
    savePreferences({ lastRules: { rules, target, label: summarizeRules(this.session) } });
  }

  /** Announces the footer's changes and conflict, once each. */
  #announceAlert() {
    const { room, update } = this.session;
    const notes = [...(update.changes ?? []), room.conflict];
    const alert = notes.flatMap((note) => note?.text ?? []).join(" ");
    if (alert && alert !== this.#announcedAlert) announce(alert);
    this.#announcedAlert = alert;
  }

  get #isOnScores() {
    return this.session.localPlayers.some(({ on_scores }) => on_scores);
  }

  /** @param {LastMatch} match */
  #openScores(match) {
    this.#hasShownScores = true;
    const earlyEndAlert = this.session.update.alerts?.find(({ code }) => code === "match_ended");
    const dialog = openDialog(
      earlyEndAlert?.text ?? _("Final scores"),
      h("div", { class: "scores" }, createScoreboard(match, match.game, match.ranks)),
      "results",
    );
    const closeButton = createButton(_("To the lobby"), () => dialog.close(), {
      class: "button primary",
    });
    const groupButton = createGroupButton(this.session);
    dialog.append(h("div", { class: "dialog-footer button-row" }, groupButton, closeButton));
    closeButton.focus();
    dialog.addEventListener("close", () => this.#isOnScores && this.session.sendRequest("rematch"));
  }

  #renderPanels() {
    const { session } = this;
    const { room, welcome, rulebook, isHost, update } = session;
    const { settings } = this.#settingsQueue;
    setAttributes(this.element, {
      "data-guest": !isHost,
      "data-rules-first": this.#wasCreatedWithBots,
    });
    this.#renderNamePanel();
    renderIfChanged(this.#invitationPanel, welcome.link, () => [
      h("h2", {}, _("Invite people")),
      createInvitation(session),
    ]);
    const { teams, host, owner, group } = room;
    const playersState = [session.members, teams, host, owner, group, update.you];
    renderIfChanged(this.#playersPanel, playersState, () => this.#createPlayersContent());
    this.#rulesControl.render({ settings, rulebook, conflict: room.conflict, isEditable: isHost });
    renderIfChanged(this.#timerField, [settings.timer, isHost], () =>
      this.#createTimerContent(settings.timer),
    );
    renderIfChanged(this.#shufflePanel, room.next_hash, () =>
      createShuffleCheck(null, null, room.next_hash),
    );
    renderIfChanged(this.#footer, [room, update.you, update.changes], () =>
      this.#createFooterContent(),
    );
  }

  /** @param {number | null} timer */
  #createTimerContent(timer) {
    const title = _("Time for each move");
    /** @param {number | null} seconds */
    const formatTimer = (seconds) => (seconds ? _("{seconds} s", { seconds }) : _("No limit"));
    if (!this.session.isHost)
      return h("p", { class: "muted" }, _("{title}: {rule}", { title, rule: formatTimer(timer) }));
    return createRadioGroup(title, TIMER_CHOICES, timer, formatTimer, (newTimer) =>
      this.#settingsQueue.submitChanges({ timer: newTimer }),
    );
  }

  /** Shown to a host who created the table without a name. */
  #renderNamePanel() {
    const unnamedPlayer = this.session.localSeatedPlayers.find((player) => player.unnamed);
    const texts = { label: _("Your name"), submitLabel: _("Save") };
    this.#namePanel.hidden =
      !unnamedPlayer || Boolean(preferences.name) || this.#wasCreatedWithBots;
    renderIfChanged(
      this.#namePanel,
      unnamedPlayer?.id,
      () =>
        unnamedPlayer &&
        createNameForm(texts, "", (name) => renamePlayer(this.session, unnamedPlayer, name)),
    );
  }

  #createPlayersContent() {
    const { session } = this;
    const lastMatch = session.update.last_match;
    const botButtons = BOT_LEVELS.map((level) =>
      createButton(
        [createIcon("plus"), BOT_LEVEL_LABELS[level]],
        () => session.sendRequest("add_bot", { level }),
        {
          "aria-label": ADD_BOT_LABELS[level],
          "data-key": level,
        },
      ),
    );
    return [
      h("h2", {}, ngettext("{count} player", "{count} players", session.room.seats.length)),
      createPlayerList(session),
      session.isHost && h("p", { class: "muted" }, _("Add a bot")),
      session.isHost && h("div", { class: "button-row bot-buttons" }, botButtons),
      createShareDeviceButton(session),
      (session.isHost || session.room.group) &&
        h("div", { class: "button-row" }, [
          createHostToolsButton(session),
          createGroupButton(session),
        ]),
      lastMatch &&
        createButton(
          [createIcon("chart"), _("Last match’s scores")],
          () => this.#openScores(lastMatch),
          {
            "data-key": "scores",
          },
        ),
      this.#hasAgreed && createNudgeButton(session),
    ];
  }

  #createFooterContent() {
    const { session } = this;
    const { room } = session;
    const buttonAttributes = {
      class: "button primary large",
      "data-key": "go",
      "data-debounce": true,
    };
    const toggleAgreement = () =>
      session.sendRequest("agree", { revision: room.revision, agreed: !this.#hasAgreed });
    const waitReason = session.isHost
      ? room.cannot_start
      : this.#hasAgreed && _("Waiting for the host to deal.");
    const warning = session.isHost && room.deal_warning;
    const status =
      !room.conflict && (waitReason || (session.isHost && !warning && _("Everyone is ready.")));
    return [
      createChangeList(session.update.changes),
      room.conflict && h("p", { class: "warning conflict" }, room.conflict.text),
      h(
        "div",
        {},
        h("p", { class: "summary" }, summarizeSettings(session)),
        status && h("p", { class: "muted" }, status),
        warning && h("p", { class: "warning" }, warning),
      ),
      session.isHost
        ? createButton(pgettext("verb", "Deal"), () => this.#startMatch(), {
            ...buttonAttributes,
            "data-waiting": !!waitReason,
          })
        : session.localSeatedPlayers.length > 0 &&
          createButton([this.#hasAgreed && createIcon("tick"), _("I agree")], toggleAgreement, {
            ...buttonAttributes,
            "aria-pressed": this.#hasAgreed,
          }),
    ];
  }

  /** A lineup of one person and bots becomes that of "Play against bots". */
  async #startMatch() {
    const { seats } = this.session.room;
    const levels = seats.flatMap(({ bot }) => bot ?? []);
    const response = await this.session.sendRequest("start");
    if (response.type === "ack" && levels.length === seats.length - 1) saveOpponents(levels);
  }
}

/** @param {Update["changes"]} changes What changed since this device agreed. */
function createChangeList(changes) {
  if (!changes) return null;
  const heading = _("Changed since you agreed");
  return h(
    "section",
    { class: "changes", tabindex: 0, "aria-label": heading },
    h("b", {}, heading),
    h(
      "ul",
      {},
      changes.map(({ text }) => h("li", {}, text)),
    ),
  );
}
