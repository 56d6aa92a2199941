// "Our rules": the rulebook as one printed page.

import { createWordmark } from "../art/cards.js";
import { createCopyField, createShareButton } from "../lib/copy-field.js";
import { createButton, h, setAttributes, setChildren } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { buildRulesUrl } from "../rules/links.js";
import { createCardFan, createParagraphSections, createSourceLabel } from "./paragraphs.js";

/** @import { RulesDocument } from "../net/referee-protocol.js" */

const HEADER_CARDS = ["R7", "YR", "GD", "BS", "W4"];
const MAX_FONT_POINTS = 12;
const MIN_FONT_POINTS = 6;
const FONT_STEP_POINTS = 0.25;
// It fits on A4 and on Letter, with room for the margins that Safari imposes.
const MAX_HEIGHT_PIXELS = (246 / 25.4) * 96;

export class SheetView {
  #actions = h("div", { class: "sheet-actions" });
  #sheet = h("article", { class: "sheet" });
  element = h("div", { class: "sheet-view" }, this.#actions, this.#sheet);

  /** @param {RulesDocument} rulesDocument @param {string} summary */
  render({ settings, paragraph_sections }, summary) {
    const url = location.origin + buildRulesUrl("/rules/sheet", settings);
    setChildren(
      this.#actions,
      createButton(_("Print"), () => print(), { class: "button primary" }),
      createShareButton(url),
      createCopyField(url, _("The permanent link to these rules")),
    );
    const qrCodeUrl = buildRulesUrl("/rules", settings).replace("?", "/qr.svg?");
    setChildren(
      this.#sheet,
      h(
        "header",
        {},
        createCardFan(HEADER_CARDS),
        h("div", {}, h("h2", {}, _("Our rules")), h("p", {}, summary)),
        h("img", { src: qrCodeUrl, alt: _("A QR code for the questions and the referee") }),
      ),
      h("div", { class: "sheet-columns" }, createParagraphSections(paragraph_sections, "h3")),
      h(
        "footer",
        {},
        h(
          "p",
          {},
          createSourceLabel("ours"),
          " ",
          _(
            "Our own, where the official rules are silent or tables differ. So are the details of house rules.",
          ),
          " ",
          _("UNO is a trademark of Mattel. Wildfour is not affiliated with or endorsed by Mattel."),
        ),
        createWordmark(),
      ),
    );
    this.#fitToPage();
  }

  /** Sets the largest font size that fits on one page. It depends on the device's fonts. */
  #fitToPage() {
    setAttributes(this.#sheet, { "data-measuring": true });
    for (let size = MAX_FONT_POINTS; size >= MIN_FONT_POINTS; size -= FONT_STEP_POINTS) {
      setAttributes(this.#sheet, { "--print-font-size": `${size}pt` });
      if (this.#sheet.offsetHeight <= MAX_HEIGHT_PIXELS) break;
    }
    setAttributes(this.#sheet, { "data-measuring": false });
  }
}
