// The home page's list of this browser's groups.

import { createIcon } from "../art/icons.js";
import { createButton, h, setAttributes, setChildren } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { deleteCredentials, listGroupIds, loadCredentials } from "./credentials.js";
import { fetchGroupPage } from "./group-store.js";
import { describeGroupSize, describeTable } from "./summaries.js";

/** @import { GroupPage } from "../net/group-protocol.js" */
/** @import { RequestError } from "../net/http.js" */

export function createGroupList() {
  const rows = listGroupIds()
    .map((groupId) => ({ groupId, name: loadCredentials(groupId).name ?? "…" }))
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(createRow);
  return h("section", { class: "table-list" }, h("h2", {}, _("Your groups")), h("ul", {}, rows));
}

/** @param {{groupId: string, name: string}} group */
function createRow({ groupId, name }) {
  const title = h("bdi", {}, name);
  const status = h("span", { class: "muted" }, "…");
  const deleteRow = () => {
    deleteCredentials(groupId);
    row.remove();
  };
  // Hidden for a member, whose only credential it would delete.
  const removeButton = createButton(createIcon("close"), deleteRow, {
    class: "icon-button",
    "aria-label": _("Remove from this list"),
    hidden: true,
  });
  const link = h("a", { href: `/g/${groupId}` }, h("b", {}, title), status);
  const row = h("li", {}, link, removeButton);
  /** @param {GroupPage} page */
  const showSummary = (page) => {
    const tableStatus = describeTable(page);
    setChildren(title, page.name);
    setChildren(status, tableStatus ?? describeGroupSize(page));
    setAttributes(row, { "data-online": Boolean(tableStatus) });
    removeButton.hidden = page.you.length > 0;
  };
  /** @param {RequestError} error */
  const showError = ({ code, message }) => {
    setChildren(status, message);
    removeButton.hidden = code !== "no_such_group";
  };
  fetchGroupPage(groupId).then(showSummary, showError);
  return row;
}
