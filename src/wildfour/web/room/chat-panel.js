// The chat panel. It is not modal: the screen shrinks beside it, so the cards stay playable.

import { getSeatHue } from "../art/avatars.js";
import { createIcon } from "../art/icons.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, h, renderIfChanged, setAttributes } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { createSwitch } from "../lib/forms.js";
import { _, ngettext } from "../lib/gettext.js";
import { announce } from "../lib/notifications.js";
import { playSound } from "../lib/sound.js";
import { loadStylesheet } from "../lib/stylesheets.js";
import { EMOTE_EMOJI } from "../table/toolbar.js";
import { turnListeners } from "../table/turn-status.js";
import { ChatHistory } from "./chat-history.js";

/** @import { Chat, EmoteName, Emoted } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */
/** @import { ChatEntry, MuteTarget } from "./chat-history.js" */

const MAX_CHAT_LENGTH = 200;
const SCROLL_TOLERANCE_PIXELS = 40;

/** @param {Session} session */
export async function createChatPanel(session) {
  await loadStylesheet("/static/room/chat.css");
  return new ChatPanel(session);
}

export class ChatPanel {
  #history;
  #controls;
  /** @type {Element | null} */
  #opener = null;
  #unreadLabel = h("span", { id: "chat-unread", hidden: true });
  #log = h("div", { class: "chat-log", tabindex: 0, role: "group", "aria-label": _("Messages") });
  #input = h("input", {
    type: "text",
    dir: "auto",
    maxlength: MAX_CHAT_LENGTH,
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: _("Message"),
    "aria-label": _("Message"),
  });

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#history = new ChatHistory(session.connection.tableId, (playerId) =>
      session.update.you.includes(playerId),
    );
    const sendButton = h(
      "button",
      { class: "icon-button", "aria-label": _("Send") },
      createIcon("send"),
    );
    this.#controls = h(
      "fieldset",
      {},
      h("div", { class: "reactions" }, this.#createReactionButtons()),
      h("form", { onsubmit: (event) => this.#sendText(event) }, this.#input, sendButton),
    );
    this.element = h(
      "aside",
      {
        class: "chat",
        tabindex: -1,
        "aria-label": _("Chat"),
        onkeydown: (event) => this.#handleKeydown(event),
      },
      this.#log,
      h(
        "div",
        { class: "chat-tools" },
        createIconButton(createIcon("close"), _("Close"), () => this.#close()),
        createIconButton(createIcon("muted"), _("Mute"), () => this.#openMuteDialog()),
      ),
      this.#controls,
    );
    document.body.append(this.#unreadLabel);
    turnListeners.add(() => this.#render());
  }

  /** An open results dialog hosts the panel, because it makes the rest of the page inert. */
  toggle() {
    const parent = document.querySelector("dialog.results[open]") ?? document.body;
    if (this.element.isConnected && this.element.parentElement === parent) return this.#close();
    this.#opener = document.activeElement;
    parent.prepend(this.element);
    this.#render();
    this.#log.scrollTop = this.#log.scrollHeight;
    // An on-screen keyboard would cover the cards.
    (hasTouchKeyboard() || this.#controls.disabled ? this.element : this.#input).focus();
  }

  /**
   * @param {Chat | Emoted} message
   * @param {(playerId: number, sentence: string, bubbleText?: string) => void} onRemark Called for
   * each live line or reaction that is not muted.
   */
  handleMessage(message, onRemark) {
    /** @param {{player: number, name: string, text: string}} line @param {string} [bubbleText] */
    const notifyRemark = ({ player, name, text }, bubbleText) => {
      if (this.#history.isMuted(player)) return;
      const sentence = _("{name}: {said}", { name: isolateName(name), said: isolateName(text) });
      announce(sentence);
      playSound("emote");
      onRemark(player, sentence, bubbleText);
    };
    if (message.type === "chat") {
      const newLines = this.#history.appendLines(message.lines);
      if (!message.catch_up) for (const line of newLines) notifyRemark(line);
    } else {
      const { members, welcome, update } = this.session;
      const { player, emote } = message;
      const name = members.find(({ id }) => id === player)?.name ?? "";
      const label = welcome.texts.emotes[emote];
      const text = `${EMOTE_EMOJI[emote]} ${label}`;
      // During a match, a reaction is already visible as a bubble.
      const isUnread = !update.game && !update.you.includes(player);
      this.#history.appendEntry({ player, name, text, isUnread });
      notifyRemark({ player, name, text: label }, text);
    }
    this.#render();
  }

  #close() {
    this.element.remove();
    if (this.#opener instanceof HTMLElement) this.#opener.focus();
  }

  #render() {
    const { room, update } = this.session;
    const history = this.#history;
    if (!update.you.length) this.element.remove();
    if (room.chat_off) history.clear();
    if (this.element.isConnected) history.markAllRead();
    const { unreadCount, visibleEntries } = history;
    setAttributes(document.body, { "data-unread-chat": unreadCount > 0 });
    this.#unreadLabel.textContent = unreadCount
      ? ngettext("{count} unread message", "{count} unread messages", unreadCount)
      : "";
    if (!this.element.isConnected) return;
    this.#controls.disabled = Boolean(room.chat_off);
    const log = this.#log;
    const isScrolledToEnd =
      log.scrollHeight - log.scrollTop - log.clientHeight < SCROLL_TOLERANCE_PIXELS;
    const emptyText = room.chat_off ? _("The host has turned chat off.") : _("No messages yet.");
    renderIfChanged(log, [visibleEntries, emptyText], () =>
      visibleEntries.length
        ? visibleEntries.map((entry) => this.#createEntry(entry))
        : h("p", { class: "muted" }, emptyText),
    );
    if (isScrolledToEnd) log.scrollTop = log.scrollHeight;
  }

  /** @param {ChatEntry} entry */
  #createEntry({ player, name, text }) {
    const { members, teams } = this.session;
    const seat = members.findIndex(({ id }) => id === player);
    const nameAttributes = { class: "sender", "--hue": getSeatHue(Math.max(seat, 0), teams) };
    return h("p", {}, h("bdi", nameAttributes, name), " ", h("bdi", {}, text));
  }

  #createReactionButtons() {
    const { session } = this;
    return Object.entries(session.welcome.texts.emotes).map(([emote, label]) =>
      createIconButton(EMOTE_EMOJI[emote], label, () =>
        session.sendRequest("emote", {
          player: session.senderId,
          emote: /** @type {EmoteName} */ (emote),
        }),
      ),
    );
  }

  /** Restores the text if the server rejects it. @param {SubmitEvent} event */
  async #sendText(event) {
    event.preventDefault();
    const { session } = this;
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = "";
    this.#log.scrollTop = this.#log.scrollHeight;
    if (hasTouchKeyboard()) this.element.focus();
    const response = await session.sendRequest("say", { player: session.senderId, text });
    if (response.type === "error") this.#input.value ||= text;
  }

  /** No key pressed in the panel reaches the table's shortcuts. @param {KeyboardEvent} event */
  #handleKeydown(event) {
    event.stopPropagation();
    if (event.key !== "Escape") return;
    event.preventDefault();
    this.#close();
  }

  #openMuteDialog() {
    const { session } = this;
    /** @param {string} label @param {MuteTarget} target */
    const createMuteSwitch = (label, target) =>
      createSwitch(label, this.#history.muteList.has(target), (isMuted) => {
        this.#history.setMuted(target, isMuted);
        this.#render();
      });
    const otherPeople = session.members.filter((player) => !player.bot && !session.isLocal(player));
    openDialog(_("Mute"), [
      h("p", { class: "muted" }, _("Hides messages and reactions on this device. Nobody is told.")),
      createMuteSwitch(_("Mute everyone"), "everyone"),
      ...otherPeople.map(({ id, name }) =>
        createMuteSwitch(_("Mute {name}", { name: isolateName(name) }), id),
      ),
    ]);
  }
}

/** @param {Node | string} icon @param {string} label @param {() => unknown} onClick */
function createIconButton(icon, label, onClick) {
  return createButton(icon, onClick, { class: "icon-button", "aria-label": label, title: label });
}

function hasTouchKeyboard() {
  return matchMedia("(pointer: coarse)").matches;
}
