// The top of a group's page: its name, its rules, and the way into the next match.

import { createIcon } from "../art/icons.js";
import { createButton, h, renderIfChanged } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { createRequestHandler } from "./api.js";
import { createAvatarStack } from "./components.js";
import { createVisitorActions } from "./join-requests.js";
import { openInvitationDialog } from "./link-dialogs.js";
import { openPadDialog } from "./pad-dialog.js";
import { seatGroupMembers } from "./seating.js";
import { describeGroupSize, describeTable } from "./summaries.js";

/** @import { GroupPage } from "../net/group-protocol.js" */
/** @import { GroupStore } from "./group-store.js" */

const MAX_AVATAR_COUNT = 12;

/** @param {GroupStore} store @param {(path: string) => void} navigateTo */
export function createHeroPanel(store, navigateTo) {
  const avatars = h("div");
  const title = h("h1", { dir: "auto" });
  const size = h("p", { class: "muted" });
  const actions = h("div", { class: "group-actions" });
  const rules = h("div", { class: "group-rules" });

  const joinTable = createRequestHandler(async () => {
    const { table: tableId } = await store.sendRequest("POST", "/table", {});
    if (!(await seatGroupMembers(store.page.id, tableId))) return;
    store.stopPolling();
    actions.inert = true; // This screen is shown until the table's first update arrives.
    navigateTo(`/t/${tableId}`);
  });

  /** @param {string} playLabel */
  const createMemberActions = (playLabel) => [
    createButton([createIcon("play"), playLabel], joinTable, {
      class: "button primary large",
      "data-key": "primary",
    }),
    createButton([createIcon("cards"), _("Play with real cards")], () => openPadDialog(store), {
      "data-key": "pad",
    }),
    createButton([createIcon("share"), _("Invite people")], () => openInvitationDialog(store), {
      "data-key": "secondary",
    }),
  ];

  function render() {
    const { page, isMember } = store;
    const members = page.members.slice(0, MAX_AVATAR_COUNT);
    const tableStatus = describeTable(page);
    const joinLabel = page.table?.playing ? _("Join the match") : _("Join the table");
    const playLabel = tableStatus ? joinLabel : _("Start a match");
    renderIfChanged(avatars, members, () => createAvatarStack(members));
    renderIfChanged(title, page.name, () => page.name);
    renderIfChanged(size, describeGroupSize(page), () => describeGroupSize(page));
    renderIfChanged(actions, [tableStatus, isMember, page.your_request], () => [
      tableStatus && h("p", { class: "table-status" }, tableStatus),
      ...(isMember ? createMemberActions(playLabel) : createVisitorActions(store)),
    ]);
    renderIfChanged(rules, [page.rules, page.settings, page.rules_changed], () =>
      createRules(page),
    );
  }

  const identity = h("div", { class: "group-identity" }, avatars, title, size);
  return { element: h("section", { class: "panel group-hero" }, identity, actions, rules), render };
}

/** @param {GroupPage} page */
function createRules({ rules: [targetText, ...differences], settings: { timer }, rules_changed }) {
  const tags = [
    ...(differences.length ? differences : [_("Official rules")]),
    ...(timer ? [_("{seconds} s a move", { seconds: timer })] : []),
  ];
  return [
    h("h2", {}, _("Our rules")),
    h(
      "ul",
      {},
      tags.map((tag) => h("li", { class: "tag" }, tag)),
    ),
    h("p", { class: "muted" }, targetText),
    rules_changed && h("p", { class: "warning" }, _("They changed since you last played.")),
  ];
}
