import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { awaitModule } from "../lib/page.js";
import { preferences, savePreferences } from "../lib/storage.js";
import { loadStylesheet } from "../lib/stylesheets.js";
import { requestJson } from "./api.js";
import { createRequestForm } from "./components.js";
import { saveCredentials } from "./credentials.js";
import { createGroupNameField, createProfileFields } from "./profile-fields.js";

/** @import { GroupAccess } from "../net/group-protocol.js" */

/** @param {(path: string) => void} navigateTo */
export async function openCreateGroupDialog(navigateTo) {
  await awaitModule(loadStylesheet("/static/group/group.css"));
  const { input, field } = createGroupNameField("");
  input.autofocus = true;
  const { fields, readProfile } = createProfileFields(_("Your name"), preferences, []);
  const form = createRequestForm([field, ...fields], _("Create the group"), async () => {
    const { name, avatar } = readProfile();
    const body = { name: input.value.trim(), member_name: name, avatar };
    /** @type {GroupAccess} */
    const access = await requestJson({}, "POST", "/api/groups", body);
    saveCredentials(access.group, access);
    savePreferences({ name });
    dialog.close();
    navigateTo(`/g/${access.group}`);
  });
  const introduction = _(
    "One link for every game night. It remembers your people, your rules and who won. No account needed.",
  );
  const dialog = openDialog(_("Start a group"), [h("p", { class: "muted" }, introduction), form]);
}
