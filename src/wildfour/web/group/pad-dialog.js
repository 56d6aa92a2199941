// The dialog that starts a score pad for the members who are present.

import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { createSwitch } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { createPad } from "../pad/api.js";
import { createRequestForm } from "./components.js";

/** @import { GroupStore } from "./group-store.js" */

/** In a larger group, only this device's members are selected at first. */
const MAX_PRESELECTED_COUNT = 6;

/** @param {GroupStore} store */
export function openPadDialog(store) {
  const { id: group, members, settings } = store.page;
  const isSmallGroup = members.length <= MAX_PRESELECTED_COUNT;
  const selection = new Set(members.filter((member) => isSmallGroup || store.isLocal(member)));
  const switches = members.map((member) =>
    createSwitch(member.name, selection.has(member), (isChecked) =>
      isChecked ? selection.add(member) : selection.delete(member),
    ),
  );
  const form = createRequestForm([h("div", {}, switches)], _("Open the score pad"), async () => {
    const names = [...selection].map(({ name }) => name);
    location.assign(`/p/${await createPad({ names, settings, group })}`);
  });
  openDialog(_("Who is playing?"), form);
}
