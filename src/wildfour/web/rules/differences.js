// Read-only views of the options that differ from the official rules.

import { h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";

/** @import { Rulebook, Texts } from "../net/protocol.js" */

/** Returns null if there are no differences. @param {Rulebook["differences"]} differences */
export function createDifferenceList(differences = []) {
  const items = differences.map(({ title, description }) =>
    h("li", {}, h("b", {}, title), " ", description),
  );
  return items.length ? h("ul", { class: "differences" }, items) : null;
}

/** @param {Rulebook["differences"]} differences */
export function formatDifferences(differences = []) {
  return differences.map(({ title }) => title).join(", ");
}

/**
 * Returns the preset's title, or else the differences, and the target.
 * @param {Texts} texts @param {Rulebook} rulebook @param {number | null} target
 */
export function formatRulesSummary(texts, rulebook, target) {
  const preset = texts.presets?.find(({ name }) => name === rulebook.preset);
  const rulesLabel = rulebook.differences
    ? (preset?.title ?? formatDifferences(rulebook.differences))
    : _("Official rules");
  const targetChoice = rulebook.targets.find((choice) => choice.target === target);
  return `${rulesLabel} · ${targetChoice?.title}`;
}
