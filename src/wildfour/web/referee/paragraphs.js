// A rule with its pictures, and the label that says whose rule it is.

import { createCardImage } from "../art/cards.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";

/** @import { Paragraph, ParagraphSection } from "../net/referee-protocol.js" */

const SOURCE_LABELS = {
  official: _("Official"),
  house: _("House rule"),
  ours: _("Wildfour's ruling"),
};

/** @param {Paragraph["source"]} source */
export function createSourceLabel(source) {
  return h("small", { class: "source-label", "data-source": source }, SOURCE_LABELS[source]);
}

/** Returns a decorative fan of `cards`. @param {string[]} cards */
export function createCardFan(cards) {
  return h("span", { class: "card-fan" }, cards.map(createCardImage));
}

/** @param {Paragraph[]} paragraphs @param {boolean} hasPictures */
export function createParagraphList(paragraphs, hasPictures) {
  const items = paragraphs.map(({ text, source, cards, option_title }) =>
    h(
      "li",
      { "data-source": source },
      hasPictures && cards.length > 0 && createCardFan(cards),
      h(
        "p",
        {},
        option_title && h("b", {}, `${option_title}. `),
        `${text} `,
        createSourceLabel(source),
      ),
    ),
  );
  return h("ul", { class: "paragraph-list" }, items);
}

/** @param {ParagraphSection[]} sections @param {"h2" | "h3"} headingTag */
export function createParagraphSections(sections, headingTag) {
  return sections.map(({ heading, paragraphs }) =>
    h("section", {}, h(headingTag, {}, heading), createParagraphList(paragraphs, true)),
  );
}
