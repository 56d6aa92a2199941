// The list of a group's members, and the dialogs that change one.

import { createIcon } from "../art/icons.js";
import { closeDialogs, openDialog } from "../lib/dialogs.js";
import { createButton, h, renderIfChanged } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { exitGroup } from "./admin-dialog.js";
import { createRequestHandler } from "./api.js";
import {
  confirmRequest,
  createMemberSelect,
  createPanel,
  createPersonLabel,
  createRequestForm,
} from "./components.js";
import { openPersonalLinkDialog } from "./link-dialogs.js";
import { createProfileFields } from "./profile-fields.js";

/** @import { GroupMember } from "../net/group-protocol.js" */
/** @import { GroupStore } from "./group-store.js" */

/** @param {GroupStore} store */
export function createMembersPanel(store) {
  const list = h("ul", { class: "member-list" });

  /** @param {GroupMember} member */
  function createRow(member) {
    const isLocal = store.isLocal(member);
    const caption = [isLocal && _("You"), member.admin && _("Admin")].filter(Boolean).join(" · ");
    const label = createPersonLabel(member, caption);
    if (!isLocal && !store.isAdmin) return h("li", {}, label);
    const button = createButton(
      [label, createIcon("forward")],
      () => openMemberDialog(store, member),
      { class: null, "aria-haspopup": "dialog", "data-key": `member ${member.id}` },
    );
    return h("li", {}, button);
  }

  function render() {
    const { members, you } = store.page;
    renderIfChanged(list, [members, you], () => members.map(createRow));
  }

  return { element: createPanel(_("Members"), list), render };
}

/** @param {GroupStore} store @param {GroupMember} member */
function openMemberDialog(store, member) {
  const { isAdmin } = store;
  const isLocal = store.isLocal(member);
  const otherMembers = store.page.members.filter(({ id }) => id !== member.id);
  const hasOthers = otherMembers.length > 0;
  const { fields, readProfile } = createProfileFields(_("Name"), member, otherMembers);
  /** @param {object} change */
  const updateMember = async (change) => {
    await store.sendRequest("PATCH", `/members/${member.id}`, change);
    await closeAndRefresh(store);
  };
  const toggleAdmin = createRequestHandler(() => updateMember({ admin: !member.admin }));
  const actions = [
    isLocal &&
      createButton([createIcon("device"), _("Move to a new phone")], () =>
        openPersonalLinkDialog(store, member),
      ),
    ...(isAdmin && hasOthers
      ? [
          createButton(member.admin ? _("Remove admin rights") : _("Make admin"), toggleAdmin),
          createButton(_("Merge with another member"), () =>
            openMergeDialog(store, member, otherMembers),
          ),
        ]
      : []),
    hasOthers &&
      createButton(
        isLocal ? _("Leave the group") : _("Remove from the group"),
        () => confirmRemoval(store, member),
        { class: "button risky" },
      ),
  ];
  openDialog(isolateName(member.name), [
    createRequestForm(fields, _("Save"), () => updateMember(readProfile())),
    h("div", { class: "dialog-actions" }, actions),
  ]);
}

/** @param {GroupStore} store @param {GroupMember} member @param {GroupMember[]} otherMembers */
function openMergeDialog(store, member, otherMembers) {
  const name = isolateName(member.name);
  const { select, field } = createMemberSelect(_("Member to keep"), otherMembers);
  const explanation = _(
    "For someone who is listed twice. {name} disappears from the list, and their results and phone go to the member you keep. This cannot be undone.",
    { name },
  );
  const mergeMembers = async () => {
    await store.sendRequest("POST", `/members/${member.id}/merge`, { into: +select.value });
    await closeAndRefresh(store);
  };
  const fields = [h("p", {}, explanation), field];
  openDialog(
    _("Merge {name}?", { name }),
    createRequestForm(fields, _("Merge"), mergeMembers, "danger"),
  );
}

/** @param {GroupStore} store @param {GroupMember} member */
function confirmRemoval(store, member) {
  const name = isolateName(member.name);
  const isLastLocalMember = store.isLocal(member) && store.page.you.length === 1;
  const texts = {
    title: isLastLocalMember ? _("Leave the group?") : _("Remove {name}?", { name }),
    message: _(
      "{name} disappears from the standings and records. Past matches stay. This cannot be undone.",
      { name },
    ),
    confirmLabel: isLastLocalMember ? _("Leave") : _("Remove"),
  };
  confirmRequest(texts, async () => {
    await store.sendRequest("DELETE", `/members/${member.id}`);
    if (isLastLocalMember) exitGroup(store);
    else await closeAndRefresh(store);
  });
}

/**
 * Closes the dialogs first, so that the focus returns to its row before that is replaced.
 * @param {GroupStore} store
 */
function closeAndRefresh(store) {
  closeDialogs();
  return store.refresh();
}
