// The home page's list of this browser's open tables and score pads, and their members.

import { createIcon } from "../art/icons.js";
import { openConfirmDialog } from "../lib/dialogs.js";
import { createButton, h, setAttributes, setChildren } from "../lib/dom.js";
import { formatList, isolateName } from "../lib/formatting.js";
import { _, ngettext } from "../lib/gettext.js";
import { deleteBookmark } from "../net/bookmarks.js";
import { fetchJson } from "../net/http.js";

/** @import { Bookmark } from "../net/bookmarks.js" */
/** @import { RequestError } from "../net/http.js" */
/** @import { PadStage, PadUpdate } from "../net/pad-protocol.js" */
/** @import { Stage, TableSummary } from "../net/protocol.js" */

const VISIBLE_ROW_COUNT = 3;
const NOT_FOUND_CODES = ["no_such_table", "no_such_pad"];

/** @type {Record<Stage | PadStage, string>} */
const STAGE_LABELS = {
  lobby: _("Lobby"),
  playing: _("Match in progress"),
  round_over: _("Match in progress"),
  match_over: _("Match over"),
  agreeing: _("Lobby"),
  scoring: _("Match in progress"),
  finished: _("Match over"),
};

/** Rows beyond `VISIBLE_ROW_COUNT` are fetched on demand. @param {Bookmark[]} bookmarks */
export function createTableList(bookmarks) {
  const rows = h("ul", {}, bookmarks.slice(0, VISIBLE_ROW_COUNT).map(createRow));
  const remainingBookmarks = bookmarks.slice(VISIBLE_ROW_COUNT);
  const showRemaining = () => {
    rows.append(...remainingBookmarks.map(createRow));
    rows.querySelectorAll("a")[rows.childElementCount - remainingBookmarks.length].focus();
    moreButton.remove();
  };
  const moreLabel = ngettext(
    "{count} more table",
    "{count} more tables",
    remainingBookmarks.length,
  );
  const moreButton = createButton(moreLabel, showRemaining, { hidden: !remainingBookmarks.length });
  return h("section", { class: "table-list" }, h("h2", {}, _("Your tables")), rows, moreButton);
}

/** @param {Bookmark} bookmark */
function createRow({ tableId, playerIds, isPad }) {
  const title = h("b", {}, _("Back to your table"));
  const status = h("span", { class: "muted" }, "…");
  const deleteRow = () => {
    deleteBookmark(tableId);
    row.remove();
  };
  const confirmation = {
    title: _("Remove from this list?"),
    message: isPad
      ? _("The scores are kept, and the link still leads back to them.")
      : _("You keep your seat, and the table’s link still leads back to it."),
    confirmLabel: _("Remove"),
    cancelLabel: _("Cancel"),
  };
  const row = h(
    "li",
    {},
    h("a", { href: `/${isPad ? "p" : "t"}/${tableId}` }, title, status),
    createButton(createIcon("close"), () => openConfirmDialog(confirmation, deleteRow), {
      class: "icon-button",
      "aria-label": _("Remove from this list"),
    }),
  );
  /** @param {TableSummary} summary */
  const showSummary = ({ stage, seats, watchers }) => {
    const members = [...seats, ...watchers];
    const otherPeople = members.filter(({ id, bot }) => !bot && !playerIds.includes(id));
    const botCount = members.filter(({ bot }) => bot).length;
    const memberLabels = [
      ...(members.some(({ id }) => playerIds.includes(id)) ? [_("You")] : []),
      ...otherPeople.map(({ name }) => isolateName(name)),
      ...(botCount ? [ngettext("{count} bot", "{count} bots", botCount)] : []),
    ];
    const onlineNames = otherPeople
      .filter(({ away }) => !away)
      .map(({ name }) => isolateName(name));
    const onlineLabel =
      onlineNames.length && _("Online: {names}", { names: formatList(onlineNames) });
    if (memberLabels.length) setChildren(title, formatList(memberLabels));
    setChildren(status, [STAGE_LABELS[stage], onlineLabel].filter(Boolean).join(" · "));
    setAttributes(row, { "data-online": onlineNames.length > 0 });
  };
  /** @param {PadUpdate} update */
  const showPadSummary = ({ stage, players, seats }) => {
    const names = players
      .filter(({ id }) => seats.includes(id))
      .map(({ name }) => isolateName(name));
    if (names.length) setChildren(title, formatList(names));
    setChildren(status, `${_("Real cards")} · ${STAGE_LABELS[stage]}`);
  };
  /** @param {RequestError} error */
  const showError = ({ code, message }) =>
    NOT_FOUND_CODES.includes(code ?? "") ? deleteRow() : setChildren(status, message);
  if (isPad) fetchJson(`/p/${tableId}/pad.json`).then(showPadSummary, showError);
  else fetchJson(`/t/${tableId}/summary.json`).then(showSummary, showError);
  return row;
}
