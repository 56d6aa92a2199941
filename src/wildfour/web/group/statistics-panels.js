// The standings, records and head-to-head figures of the selected period.

import { createIcon } from "../art/icons.js";
import { createHiddenText, h, renderIfChanged } from "../lib/dom.js";
import { formatPercent } from "../lib/formatting.js";
import { createRadioGroup } from "../lib/forms.js";
import { _, ngettext, pgettext } from "../lib/gettext.js";
import {
  createAvatarStack,
  createEmptyState,
  createPanel,
  createTable,
  createPersonLabel,
  formatNumber,
} from "./components.js";
import { createHeadToHeadPanel } from "./head-to-head-panel.js";
import { formatNames } from "./summaries.js";

/** @import { GroupRecord, RecordKind, Standing } from "../net/group-protocol.js" */
/** @import { GroupStore, Source } from "./group-store.js" */
/** @typedef {keyof typeof PERIOD_LABELS} Period */

const PERIOD_LABELS = { month: _("This month"), all_time: _("All time") };

/** @type {Record<Source, string>} */
const SOURCE_LABELS = { "": _("All matches"), table: _("Online"), pad: _("Real cards") };

/** @type {Record<RecordKind, {title: string, formatValue: (count: number) => string}>} */
const RECORD_TEXTS = {
  biggest_round: {
    title: _("Biggest round"),
    formatValue: (count) => ngettext("{count} point", "{count} points", count),
  },
  best_bluffer: {
    title: _("Best bluffer"),
    formatValue: (count) =>
      ngettext("{count} bluff not caught", "{count} bluffs not caught", count),
  },
  most_catches: {
    title: _("Sharpest eyes"),
    formatValue: (count) =>
      ngettext("{count} missed Uno caught", "{count} missed Unos caught", count),
  },
  longest_streak: {
    title: _("Longest streak"),
    formatValue: (count) => ngettext("{count} win in a row", "{count} wins in a row", count),
  },
};

/** @param {GroupStore} store */
export function createStatisticsPanels(store) {
  const { month, all_time } = store.page;
  /** @type {Period} */
  let period = month.standings.length || !all_time.standings.length ? "month" : "all_time";
  const periodPicker = createRadioGroup(
    _("Period"),
    /** @type {Period[]} */ (Object.keys(PERIOD_LABELS)),
    period,
    (value) => PERIOD_LABELS[value],
    (value) => {
      period = value;
      render();
    },
  );
  const sourcePicker = createRadioGroup(
    _("Matches to count"),
    /** @type {Source[]} */ (Object.keys(SOURCE_LABELS)),
    store.selectedSource,
    (source) => SOURCE_LABELS[source],
    (source) => {
      store.selectedSource = source;
      store.refresh();
    },
  );
  for (const picker of [periodPicker, sourcePicker])
    picker.querySelector("legend")?.classList.add("visually-hidden");
  const standingsContainer = h("div", { class: "standings" });
  const countingNotes = createCountingNotes();
  const recordList = h("ul", { class: "record-list" });
  const recordsPanel = createPanel(_("Records"), recordList);
  const headToHeadPanel = createHeadToHeadPanel(store);

  function render() {
    const { members, you, sources = [] } = store.page;
    const { standings, records, head_to_head } = store.page[period];
    const hasHistory = store.page.all_time.standings.length > 0;
    periodPicker.hidden = !hasHistory;
    sourcePicker.hidden = sources.length < 2 && !store.selectedSource;
    renderIfChanged(standingsContainer, [standings, members, you, hasHistory], () => {
      if (standings.length) return createStandings(store, standings);
      return hasHistory
        ? createEmptyState("whale", _("No match yet this month. First place is wide open."))
        : createEmptyState(
            "lion",
            _("Who will be first? Standings and records begin with your first round."),
          );
    });
    countingNotes.hidden = !standings.length;
    recordsPanel.hidden = !records.length;
    renderIfChanged(recordList, [records, members], () =>
      records.map((record) => createRecord(store, record)),
    );
    headToHeadPanel.render(head_to_head);
  }

  const standingsPanel = createPanel(
    _("Standings"),
    periodPicker,
    sourcePicker,
    standingsContainer,
    countingNotes,
  );
  const element = h(
    "div",
    { class: "group-column" },
    standingsPanel,
    recordsPanel,
    headToHeadPanel.element,
  );
  return { element, render };
}

/** @param {GroupStore} store @param {Standing[]} standings */
function createStandings(store, standings) {
  const headings = [
    createHiddenText(_("Rank")),
    createHiddenText(_("Name")),
    // Translators: a narrow column's heading. Each word has at most 8 letters.
    pgettext("standings", "Matches won"),
    // Translators: a narrow column's heading. Each word has at most 8 letters.
    pgettext("standings", "Win rate"),
    // Translators: a narrow column's heading. Each word has at most 8 letters.
    pgettext("standings", "Rounds won"),
    // Translators: a narrow column's heading. Each word has at most 8 letters.
    pgettext("standings", "Points"),
  ];
  const rows = standings.map((standing) => createStandingRow(store, standing));
  return createTable(_("Standings"), headings, rows);
}

function createCountingNotes() {
  return h(
    "details",
    { class: "muted counting-notes" },
    h("summary", {}, _("How we count")),
    h(
      "p",
      {},
      _("Points are the value of the opponents’ cards in the rounds you won. Partners both win."),
    ),
    h("p", {}, _("An abandoned match is not counted, but its finished rounds are.")),
    h("p", {}, _("A match left to a bot counts as played, never as won.")),
  );
}

/** @param {GroupStore} store @param {Standing} standing */
function createStandingRow(store, standing) {
  const member = store.getMember(standing.member);
  const isLeader = standing.rank === 1 && standing.match_wins > 0;
  /** @param {number} winCount @param {number} totalCount */
  const createWinsCell = (winCount, totalCount) => {
    const total = _("of {total}", { total: formatNumber(totalCount) });
    return h("td", {}, h("b", {}, formatNumber(winCount)), " ", h("small", {}, total));
  };
  return h(
    "tr",
    { "data-local": store.isLocal(member), "data-leader": isLeader },
    h("td", {}, isLeader ? [createIcon("crown"), createHiddenText("1")] : standing.rank),
    h("th", { scope: "row" }, createPersonLabel(member)),
    createWinsCell(standing.match_wins, standing.matches),
    h("td", {}, standing.win_rate === null ? "–" : formatPercent(standing.win_rate)),
    createWinsCell(standing.round_wins, standing.rounds),
    h("td", {}, formatNumber(standing.points)),
  );
}

/** @param {GroupStore} store @param {GroupRecord} record */
function createRecord(store, { kind, members, value, replay }) {
  const { title, formatValue } = RECORD_TEXTS[kind];
  const holders = members.map((memberId) => store.getMember(memberId));
  return h(
    "li",
    {},
    h("h3", {}, title),
    createAvatarStack(holders),
    h("b", {}, formatNames(holders)),
    h("span", { class: "muted" }, formatValue(value)),
    replay && h("a", { href: `/r/${replay}`, "data-key": kind }, pgettext("noun", "Replay")),
  );
}
