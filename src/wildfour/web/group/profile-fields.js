// The form fields for a group's name, and for a member's name and avatar.

import { h, setAttributes } from "../lib/dom.js";
import { createNameField } from "../lib/forms.js";
import { _, pgettext } from "../lib/gettext.js";
import { createAnimalImage } from "./components.js";

/** @import { Avatar, GroupMember } from "../net/group-protocol.js" */

/** @type {Record<Avatar, string>} */
const AVATAR_LABELS = {
  fox: pgettext("avatar", "Fox"),
  owl: pgettext("avatar", "Owl"),
  cat: pgettext("avatar", "Cat"),
  bear: pgettext("avatar", "Bear"),
  frog: pgettext("avatar", "Frog"),
  panda: pgettext("avatar", "Panda"),
  rabbit: pgettext("avatar", "Rabbit"),
  penguin: pgettext("avatar", "Penguin"),
  whale: pgettext("avatar", "Whale"),
  bee: pgettext("avatar", "Bee"),
  lion: pgettext("avatar", "Lion"),
  octopus: pgettext("avatar", "Octopus"),
};
const AVATARS = /** @type {Avatar[]} */ (Object.keys(AVATAR_LABELS));

/** @param {string} name */
export function createGroupNameField(name) {
  const { input, field } = createNameField(_("The group’s name"), name);
  const placeholder = _("Sunday game night");
  setAttributes(input, { required: true, autocomplete: "off", placeholder });
  return { input, field };
}

/**
 * @param {string} nameLabel
 * @param {{name: string, avatar?: Avatar}} profile Without `avatar`, a free one is selected.
 * @param {GroupMember[]} otherMembers Their avatars are captioned with their names.
 */
export function createProfileFields(nameLabel, profile, otherMembers) {
  const { input, field } = createNameField(nameLabel, profile.name);
  input.required = true;
  const findOwner = (/** @type {Avatar} */ avatar) =>
    otherMembers.find((member) => member.avatar === avatar);
  let selectedAvatar = profile.avatar ?? AVATARS.find((avatar) => !findOwner(avatar)) ?? AVATARS[0];
  const options = AVATARS.map((avatar) => {
    const ownerName = findOwner(avatar)?.name;
    const animal = AVATAR_LABELS[avatar];
    const radio = h("input", {
      type: "radio",
      name: "avatar",
      checked: avatar === selectedAvatar,
      "aria-label": ownerName ? `${animal} (${ownerName})` : animal,
      onchange: () => (selectedAvatar = avatar),
    });
    const caption = ownerName && h("bdi", { class: "name" }, ownerName);
    return h("label", {}, radio, createAnimalImage(avatar), caption);
  });
  const picker = h(
    "fieldset",
    { class: "field" },
    h("legend", {}, _("Avatar")),
    h("div", { class: "avatar-picker" }, options),
  );
  return {
    fields: [field, picker],
    readProfile: () => ({ name: input.value.trim(), avatar: selectedAvatar }),
  };
}
