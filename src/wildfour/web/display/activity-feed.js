// The latest moves and notices, and the latest chat messages and reactions.

import { h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { getLastMoveEvents, getSentences } from "../table/event-log.js";

/** @import { Chat, Update } from "../net/protocol.js" */

const MAX_ITEM_COUNT = 8;
const MESSAGE_LIFETIME_MS = 60_000;

export class ActivityFeed {
  #events = h("div", { class: "display-events", role: "log", "aria-label": _("What happened") });
  // Separate from the events, which would displace a message within seconds.
  #messages = h("div", { class: "display-messages", role: "log", "aria-label": _("Chat") });
  #resizeObserver = new ResizeObserver(() => this.#removeOverflow());
  element = h("div", { class: "display-feed" }, this.#events, this.#messages);

  constructor() {
    this.#resizeObserver.observe(this.element);
  }

  /** @param {Update} update */
  appendUpdate({ room, game, views, notices }) {
    if (room.chat_off) this.#messages.replaceChildren();
    if (!game) return this.#events.replaceChildren();
    const sentences = [...notices, ...getSentences(getLastMoveEvents(views[0]?.events ?? []))];
    if (sentences.length) this.#events.append(h("p", {}, sentences.join(" ")));
    this.#removeOverflow();
  }

  /** Ignores the history that follows a connection, whose age is unknown. @param {Chat} chat */
  appendChat({ lines, catch_up }) {
    if (!catch_up) for (const { name, text } of lines) this.appendMessage(name, text);
  }

  /** @param {string} senderName @param {string} text */
  appendMessage(senderName, text) {
    const item = h("p", {}, h("bdi", { class: "name" }, senderName), h("bdi", {}, text));
    this.#messages.append(item);
    setTimeout(() => item.remove(), MESSAGE_LIFETIME_MS);
    this.#removeOverflow();
  }

  /** Removes the oldest items until each list fits. The latest item always stays. */
  #removeOverflow() {
    for (const list of [this.#messages, this.#events]) {
      const isTooLong = () =>
        list.childElementCount > MAX_ITEM_COUNT || list.scrollHeight > list.clientHeight + 1;
      while (list.childElementCount > 1 && isTooLong()) list.firstElementChild?.remove();
    }
  }
}
