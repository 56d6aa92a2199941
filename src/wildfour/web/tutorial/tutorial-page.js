// The guided round: the real table screen, driven by the server's script in place of a socket.

import { showErrorPage, showLandingLayout } from "../home/home-page.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { announce } from "../lib/notifications.js";
import { setTitle, showScreen } from "../lib/page.js";
import { playSound } from "../lib/sound.js";
import { saveItem } from "../lib/storage.js";
import { fetchJson } from "../net/http.js";
import { Session } from "../net/session.js";
import { TableScreen } from "../table/table-screen.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Tutorial } from "../net/protocol.js" */

const OPPONENT_DELAY_MS = 1400;

export async function showTutorial() {
  try {
    new TutorialController(await fetchJson("/api/tutorial"));
  } catch (error) {
    showErrorPage(/** @type {Error} */ (error).message);
  }
}

/** Implements the part of `Connection` that a table screen uses. */
class TutorialController {
  tableId = "tutorial";
  #steps;
  #stepIndex = 0;
  #session;
  #screen;
  #heading = h("h1");
  #instruction = h("p");

  /** @param {Tutorial} tutorial */
  constructor({ welcome, rulebook, update, steps }) {
    this.#steps = steps;
    const connection = /** @type {Connection} */ (/** @type {unknown} */ (this));
    this.#session = new Session(connection, welcome, rulebook, update);
    this.#screen = new TableScreen(this.#session);
    const text = h("div", {}, this.#heading, this.#instruction);
    const exitLink = h("a", { href: "/", class: "button" }, _("Leave"));
    this.#screen.toolbar.element.replaceWith(h("header", { class: "guide" }, text, exitLink));
    showScreen(this.#screen.element);
    this.#startStep();
  }

  /**
   * Accepts only the action of the current step. Any other request gets its instruction again.
   * @param {string} type @param {{action?: string}} [fields]
   */
  async sendRequest(type, fields) {
    const { action, instruction } = this.#steps[this.#stepIndex];
    // As at a real table, a call that is not owed is ignored.
    if (instruction && type === "act" && [action, `${action}!`].includes(fields?.action ?? "")) {
      this.#finishStep();
      return { type: "ack" };
    }
    return { type: "error", code: "off_script", message: instruction ?? _("It is not your turn.") };
  }

  #startStep() {
    this.#screen.render();
    const { instruction } = this.#steps[this.#stepIndex];
    if (!instruction) {
      this.#instruction.textContent = _("Good! Now Pip plays.");
      setTimeout(() => this.#finishStep(), OPPONENT_DELAY_MS);
      return;
    }
    const learnerSteps = this.#steps.filter((step) => step.instruction);
    this.#heading.textContent = _("Learn to play: step {number} of {total}", {
      number: learnerSteps.indexOf(this.#steps[this.#stepIndex]) + 1,
      total: learnerSteps.length,
    });
    this.#instruction.textContent = instruction;
    announce(instruction);
  }

  #finishStep() {
    if (this.#stepIndex === this.#steps.length - 1) return this.#showEnding();
    this.#session.update = this.#steps[this.#stepIndex++].update;
    this.#startStep();
  }

  #showEnding() {
    saveItem("learned", true);
    this.#screen.dispose();
    setTitle();
    playSound("won");
    const points = this.#steps.at(-1)?.update.game?.result?.points ?? 0;
    const summary = _(
      "You won the round, and score the cards left in Pip’s hand: {points} points. Now you know how to play!",
      { points },
    );
    showLandingLayout(
      h("p", { class: "intro" }, summary),
      h("a", { href: "/", class: "button primary large" }, _("Play a real game")),
    );
    announce(summary);
  }
}
