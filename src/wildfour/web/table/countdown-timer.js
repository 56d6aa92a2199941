import { h, setAttributes } from "../lib/dom.js";
import { ngettext } from "../lib/gettext.js";
import { announce } from "../lib/notifications.js";

/** @import { Countdown } from "../net/protocol.js" */

const URGENT_SECONDS = 5;

/** @type {Record<Countdown["reason"], (seconds: number) => string>} */
const LABEL_FORMATTERS = {
  timer: (seconds) =>
    ngettext("{count} second left to move", "{count} seconds left to move", seconds),
  away: (seconds) =>
    ngettext(
      "A bot steps in after {count} second",
      "A bot steps in after {count} seconds",
      seconds,
    ),
  deal: (seconds) =>
    ngettext("Next deal in {count} second", "Next deal in {count} seconds", seconds),
};

/** Displays the seconds until a stand-in takes over, or the next round is dealt. */
export class CountdownTimer {
  #timerId = 0;
  element = h("span", { class: "countdown", role: "timer", hidden: true });

  /**
   * @param {Countdown | null} countdown @param {boolean} isOwnTurn Whether the countdown applies to
   * the visible seat.
   */
  render(countdown, isOwnTurn = false) {
    clearTimeout(this.#timerId);
    this.element.hidden = !countdown;
    if (!countdown) return;
    const deadline = performance.now() + countdown.left_ms;
    const updateDisplay = () => {
      const remainingMs = Math.max(deadline - performance.now(), 0);
      const seconds = Math.ceil(remainingMs / 1000);
      this.element.textContent = String(seconds);
      setAttributes(this.element, {
        "--remaining-fraction": remainingMs / countdown.total_ms,
        "data-urgent": seconds <= URGENT_SECONDS,
        "aria-label": LABEL_FORMATTERS[countdown.reason](seconds),
      });
      if (isOwnTurn && seconds === URGENT_SECONDS) announce(LABEL_FORMATTERS.timer(seconds));
      if (remainingMs) this.#timerId = setTimeout(updateDisplay, (remainingMs % 1000) + 1);
    };
    updateDisplay();
  }
}
