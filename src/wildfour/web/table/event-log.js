import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { formatRoundName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";

/** @import { GameEvent, NarratedEvent } from "../net/protocol.js" */

const MAX_LINE_COUNT = 1000;
const RECENT_LINE_COUNT = 6;
const MIN_NOTICE_MS = 6000;
/** @type {GameEvent["type"][]} */
const MOVE_EVENT_TYPES = ["TurnedUp", "Played", "Passed", "Accepted", "Challenged", "Caught"];
const VERBOSE_EVENT_TYPES = ["Dealt", "Received", "LeftWith", "Accepted"];

/** The history of events, in the server's sentences. */
export class EventLog {
  #lines = h("ol", { class: "log" });
  /**
   * The last notices stay in `latestEvent` until `deadline`: a move may follow within milliseconds.
   */
  #pinned = { notices: /** @type {string[]} */ ([]), deadline: 0 };
  /** The latest move, shown under the prompt. */
  latestEvent = h("p", { class: "latest-event", "aria-hidden": true, onclick: () => this.open() });
  /** The latest `RECENT_LINE_COUNT` moves, shown on wide viewports. */
  recentEvents = h("ol", { class: "recent-events", "aria-hidden": true });

  /** @param {NarratedEvent[]} events @param {string[]} notices @param {number} round */
  appendEvents(events, notices, round) {
    for (const { event, text: sentence } of events) {
      if (event.type === "RoundStarted") this.#appendLine(formatRoundName(round), "heading");
      if (sentence) this.#appendLine(sentence);
    }
    for (const notice of notices) this.#appendLine(notice, "muted");
    const moveSentences = getSentences(getLastMoveEvents(events));
    if (!moveSentences.length && !notices.length) return;
    const now = performance.now();
    if (notices.length) this.#pinned = { notices, deadline: now + MIN_NOTICE_MS };
    const pinnedNotices = now < this.#pinned.deadline ? this.#pinned.notices : [];
    this.latestEvent.textContent = [...pinnedNotices, ...moveSentences].join(" ");
    this.recentEvents.append(h("li", {}, [...notices, ...moveSentences].join(" ")));
    if (this.recentEvents.childElementCount > RECENT_LINE_COUNT)
      this.recentEvents.firstElementChild?.remove();
  }

  clear() {
    for (const element of [this.#lines, this.latestEvent, this.recentEvents])
      element.replaceChildren();
  }

  open() {
    openDialog(_("What happened"), this.#lines, "full-height");
    this.#lines.lastElementChild?.scrollIntoView();
  }

  /** @param {string} sentence @param {string} [className] */
  #appendLine(sentence, className) {
    const scrollContainer = this.#lines.isConnected ? this.#lines.parentElement : null;
    const isScrolledToEnd =
      scrollContainer &&
      scrollContainer.scrollHeight - scrollContainer.scrollTop - scrollContainer.clientHeight < 40;
    this.#lines.append(h("li", { class: className }, sentence));
    if (this.#lines.childElementCount > MAX_LINE_COUNT) this.#lines.firstElementChild?.remove();
    if (isScrolledToEnd) scrollContainer.scrollTop = scrollContainer.scrollHeight;
  }
}

/** @param {NarratedEvent[]} events */
export function getSentences(events) {
  return events.flatMap((narratedEvent) => narratedEvent.text ?? []);
}

/**
 * Returns the last move and its consequences, without `VERBOSE_EVENT_TYPES`.
 * @param {NarratedEvent[]} events
 */
export function getLastMoveEvents(events) {
  const types = events.map(({ event }) => event.type);
  const startIndex = Math.max(0, ...MOVE_EVENT_TYPES.map((type) => types.lastIndexOf(type)));
  return events.slice(startIndex).filter(({ event }) => !VERBOSE_EVENT_TYPES.includes(event.type));
}
