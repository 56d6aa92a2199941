// The admins' tools that concern the whole group.

import { createIcon } from "../art/icons.js";
import { closeDialogs, openDialog } from "../lib/dialogs.js";
import { createButton, h } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { showToast } from "../lib/notifications.js";
import { createRequestHandler, fetchGroupFile } from "./api.js";
import { confirmRequest, createRequestForm } from "./components.js";
import { deleteCredentials } from "./credentials.js";
import { fetchGroupLink, openInvitationDialog } from "./link-dialogs.js";
import { createGroupNameField } from "./profile-fields.js";

/** @import { GroupStore } from "./group-store.js" */

const OBJECT_URL_LIFETIME_MS = 60_000;

/** @param {GroupStore} store */
export function openAdminDialog(store) {
  const { input, field } = createGroupNameField(store.page.name);
  const renameForm = createRequestForm([field], _("Save"), async () => {
    await store.applyChange("PATCH", "", { name: input.value.trim() });
    dialog.close();
  });
  renameForm.classList.add("inline-form");
  const exportButtons = ["CSV", "JSON"].map((format) =>
    createButton(
      [createIcon("download"), format],
      createRequestHandler(() => downloadHistory(store, format.toLowerCase())),
    ),
  );
  const dialog = openDialog(_("Manage the group"), [
    renameForm,
    h("p", { class: "muted" }, _("To rename, merge or remove a member, tap them under Members.")),
    h(
      "fieldset",
      { class: "field" },
      h("legend", {}, _("Download the history")),
      h("div", { class: "button-row" }, exportButtons),
    ),
    h(
      "div",
      { class: "dialog-actions" },
      createButton(_("Replace the link"), () => confirmLinkReplacement(store)),
      createButton(_("Delete the group"), () => confirmDeletion(store), { class: "button risky" }),
    ),
  ]);
}

/** @param {GroupStore} store @param {string} extension */
async function downloadHistory(store, extension) {
  const href = URL.createObjectURL(await fetchGroupFile(store.page.id, `history.${extension}`));
  h("a", { href, download: `${store.page.name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}

/** @param {GroupStore} store */
function confirmLinkReplacement(store) {
  const texts = {
    title: _("Replace the link?"),
    message: _("The old link and its QR code stop working. Members stay in, and need do nothing."),
    confirmLabel: _("Replace the link"),
  };
  confirmRequest(texts, async () => {
    await fetchGroupLink(store, true);
    closeDialogs();
    openInvitationDialog(store);
    showToast(_("The old link no longer works."));
  });
}

/** @param {GroupStore} store */
function confirmDeletion(store) {
  const texts = {
    title: _("Delete {group}?", { group: isolateName(store.page.name) }),
    message: _(
      "Its members, standings and history are deleted for everyone. This cannot be undone.",
    ),
    confirmLabel: _("Delete for good"),
  };
  confirmRequest(texts, async () => {
    await store.sendRequest("DELETE", "");
    exitGroup(store);
  });
}

/** Deletes this device's credentials, and opens the home page. @param {GroupStore} store */
export function exitGroup(store) {
  store.stopPolling();
  deleteCredentials(store.page.id);
  location.replace("/");
}
