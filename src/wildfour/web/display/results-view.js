// The television's view of a finished round: the scoreboard, or the podium if the match is over.

import { showConfetti } from "../lib/animation.js";
import { h, renderIfChanged, setAttributes } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { createScoreboard } from "../room/scoreboard.js";
import { CountdownTimer } from "../table/countdown-timer.js";
import { describeWinner } from "../table/prompt.js";
import { createPodium } from "./podium.js";

/** @import { Session } from "../net/session.js" */

/** With more seats than this, the scoreboard has no room for the hands. */
const MAX_SEATS_WITH_HANDS = 4;

export class ResultsView {
  #heading = h("h2");
  #content = h("div");
  #statusLabel = h("p");
  #countdownTimer = new CountdownTimer();
  element = h(
    "div",
    { class: "display-results" },
    this.#heading,
    this.#content,
    h("div", { class: "display-status" }, this.#statusLabel, this.#countdownTimer.element),
  );

  /** @param {Session} session @param {number} elapsedMs The age of `session.update`. */
  render(session, elapsedMs) {
    const { room, game } = session.update;
    if (!game?.result) return;
    const { result, countdown } = game;
    const isMatchOver = room.stage === "match_over";
    const isCompact = room.seats.length > MAX_SEATS_WITH_HANDS;
    const names = room.seats.map(({ name }) => name);
    this.#heading.textContent = describeWinner({ game, session });
    setAttributes(this.element, { "data-match-over": isMatchOver, "data-compact": isCompact });
    renderIfChanged(this.#content, [result, names, isMatchOver], () => {
      if (!isMatchOver)
        return h("div", { class: "scores" }, createScoreboard(room, game, result.match_ranks));
      showConfetti(this.element);
      return createPodium(room, game, result.match_ranks);
    });
    this.#statusLabel.textContent = room.paused
      ? _("The game is paused")
      : _("Tap “Next round” on your phone.");
    this.#countdownTimer.render(
      countdown && { ...countdown, left_ms: countdown.left_ms - elapsedMs },
    );
  }

  dispose() {
    this.#countdownTimer.render(null);
  }
}
