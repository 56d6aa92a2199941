// The live region that shows the referee's ruling, or why there is none.

import { createCardRow } from "../art/cards.js";
import { createIcon } from "../art/icons.js";
import { createButton, h, renderIfChanged, setAttributes } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { createSourceLabel } from "./paragraphs.js";

/** @import { IconName } from "../art/icons.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { RequestError } from "../net/http.js" */
/** @import { Ruling } from "../net/referee-protocol.js" */

/** @type {Record<Ruling["verdict"], IconName>} */
const VERDICT_ICONS = {
  legal: "tick",
  honest: "tick",
  illegal: "close",
  bluff: "close",
  risky: "hint",
  no_challenge: "minus",
  draw: "plus",
};

export class RulingPanel {
  element = h("div", { class: "ruling", role: "status" });

  showPrompt() {
    this.#render("prompt", null, () => h("p", {}, _("Tap the cards, and the referee will rule.")));
  }

  markPending() {
    setAttributes(this.element, { "aria-busy": true });
  }

  /** @param {Ruling} ruling */
  showRuling(ruling) {
    const { verdict, title, reasons, outcomes, evidence, is_house_rule } = ruling;
    const outcomeItems = outcomes.map(({ condition, count, text }) =>
      h(
        "li",
        {},
        h("b", { "aria-hidden": true }, `+${count}`),
        h("p", {}, h("strong", {}, condition), " ", text),
      ),
    );
    this.#render(verdict, ruling, () => [
      h("h2", {}, createIcon(VERDICT_ICONS[verdict]), title),
      is_house_rule && createSourceLabel("house"),
      evidence.length > 0 && createCardRow(evidence),
      outcomes.length > 0 && h("ul", {}, outcomeItems),
      ...reasons.map((reason) => h("p", {}, reason)),
    ]);
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {RequestError} error @param {() => void} onRetry */
  showError({ code, message }, onRetry) {
    const isImpossible = code === "impossible_position";
    this.#render("error", message, () => [
      isImpossible && h("h2", {}, _("That cannot happen")),
      h("p", {}, message),
      !isImpossible && createButton(_("Try again"), onRetry),
    ]);
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} state @param {unknown} content @param {() => Child | Child[]} createChildren */
  #render(state, content, createChildren) {
    renderIfChanged(this.element, content, createChildren);
    setAttributes(this.element, { "data-state": state, "aria-busy": false });
  }
}
