// One member's results against each opponent.

import { h, renderIfChanged } from "../lib/dom.js";
import { _, pgettext } from "../lib/gettext.js";
import {
  createMemberSelect,
  createPanel,
  createPersonLabel,
  createTable,
  formatNumber,
} from "./components.js";

/** @import { HeadToHead } from "../net/group-protocol.js" */
/** @import { GroupStore } from "./group-store.js" */

const HEADINGS = [
  pgettext("head-to-head", "Against"),
  pgettext("head-to-head", "Ahead"),
  pgettext("head-to-head", "Level"),
  pgettext("head-to-head", "Behind"),
];

/** @param {GroupStore} store */
export function createHeadToHeadPanel(store) {
  /** @type {number | undefined} */
  let selectedMemberId;
  const memberPicker = h("div");
  const tableContainer = h("div", { class: "head-to-head" });
  const element = createPanel(_("Head-to-head"), memberPicker, tableContainer);

  /** @param {HeadToHead[]} pairs */
  function render(pairs) {
    const candidates = store.page.members.filter(({ id }) => listOpponents(pairs, id).length);
    element.hidden = !candidates.length;
    if (!candidates.length) return;
    const member =
      candidates.find(({ id }) => id === selectedMemberId) ??
      candidates.find((candidate) => store.isLocal(candidate)) ??
      candidates[0];
    renderIfChanged(memberPicker, [candidates, store.page.you], () => {
      const { field } = createMemberSelect(_("Results of"), candidates, member.id);
      return field;
    });
    memberPicker.onchange = ({ target }) => {
      selectedMemberId = Number(/** @type {HTMLSelectElement} */ (target).value);
      render(pairs);
    };
    const opponents = listOpponents(pairs, member.id);
    renderIfChanged(tableContainer, [opponents, candidates], () => {
      const rows = opponents.map((pair) => createOpponentRow(store, pair));
      return createTable(_("Head-to-head"), HEADINGS, rows);
    });
  }

  return { element, render };
}

/**
 * Returns the pairs that include `memberId`, with it as `member`, by descending match count.
 * @param {HeadToHead[]} pairs @param {number} memberId
 */
function listOpponents(pairs, memberId) {
  const countMatches = (/** @type {HeadToHead} */ pair) => pair.ahead + pair.behind + pair.tied;
  return pairs
    .map((pair) =>
      pair.other === memberId
        ? { ...pair, member: memberId, other: pair.member, ahead: pair.behind, behind: pair.ahead }
        : pair,
    )
    .filter((pair) => pair.member === memberId)
    .sort((a, b) => countMatches(b) - countMatches(a));
}

/** @param {GroupStore} store @param {HeadToHead} pair */
function createOpponentRow(store, { other, ahead, tied, behind }) {
  const counts = Object.entries({ ahead, tied, behind });
  const segments = counts.map(
    ([outcome, count]) => count > 0 && h("i", { class: outcome, "--count": count }),
  );
  const bar = h("span", { class: "ratio-bar" }, segments);
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, createPersonLabel(store.getMember(other), bar)),
    counts.map(([outcome, count]) => h("td", { class: outcome }, formatNumber(count))),
  );
}
