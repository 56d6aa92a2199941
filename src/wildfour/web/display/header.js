// The television's header: the round, the time until the last round, and how a latecomer joins.

import { createWordmark } from "../art/cards.js";
import { createButton, createHiddenText, h, setChildren } from "../lib/dom.js";
import { formatRoundName, formatTarget } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Update } from "../net/protocol.js" */

const MINUTE_MS = 60_000;

export class DisplayHeader {
  #timerId = 0;
  #matchLabel = h("p", { class: "display-match" });
  #lastRoundLabel = h("p", { class: "display-last-round" });
  #joinLabel = h("p", { class: "display-join" });
  #connectionStatus = h("p", { class: "display-offline", role: "status" });
  element = h(
    "header",
    {},
    h("h1", {}, createWordmark(), createHiddenText(_("Television"))),
    this.#matchLabel,
    this.#lastRoundLabel,
    this.#joinLabel,
    this.#connectionStatus,
    createButton(_("Full screen"), () => document.documentElement.requestFullscreen(), {
      class: "button display-fullscreen",
      hidden: !document.fullscreenEnabled,
    }),
  );

  /** @param {Update} update */
  render({ room, game, last_round_ms }) {
    const { target } = room.settings;
    this.setMatchLabel(
      game && target && `${formatRoundName(game.round)} · ${formatTarget(target, game.scoring)}`,
    );
    clearTimeout(this.#timerId);
    if (room.stage === "match_over") setChildren(this.#lastRoundLabel);
    else if (last_round_ms) this.#countDownToLastRound(performance.now() + last_round_ms);
    else setChildren(this.#lastRoundLabel, room.last_round && _("Last round"));
  }

  /** @param {Child} label */
  setMatchLabel(label) {
    setChildren(this.#matchLabel, label);
  }

  /** @param {string} host @param {string} code Empty if it is unknown. */
  setCode(host, code) {
    setChildren(this.#joinLabel, code ? [h("span", {}, host), h("b", {}, code)] : []);
  }

  /** @param {boolean} isConnected */
  setConnected(isConnected) {
    const status = isConnected ? "" : _("Connection lost. Reconnecting…");
    if (status !== this.#connectionStatus.textContent) this.#connectionStatus.textContent = status;
  }

  /** @param {number} deadline On the clock of `performance.now()`. */
  #countDownToLastRound(deadline) {
    const remainingMs = deadline - performance.now();
    const minutes = Math.max(Math.ceil(remainingMs / MINUTE_MS), 1);
    setChildren(this.#lastRoundLabel, _("Last round in {minutes} min", { minutes }));
    if (minutes === 1) return;
    const delayMs = (remainingMs % MINUTE_MS) + 1;
    this.#timerId = setTimeout(() => this.#countDownToLastRound(deadline), delayMs);
  }
}
