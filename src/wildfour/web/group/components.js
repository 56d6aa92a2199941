// Small elements that several panels and dialogs of a group share.

import { createAvatar, createNameLabel } from "../art/avatars.js";
import { openConfirmDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { _, language } from "../lib/gettext.js";
import { createRequestHandler, tryRequest } from "./api.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Avatar, GroupMember } from "../net/group-protocol.js" */
/** @typedef {{name: string, avatar?: Avatar, bot?: string}} Person */

export const formatNumber = new Intl.NumberFormat(language).format;

/** @param {Avatar} avatar */
export function createAnimalImage(avatar) {
  return h("img", { class: "avatar", src: `/static/art/animals/${avatar}.svg`, alt: "" });
}

/** @param {Person} person @param {number} seat Selects the hue if `person` has no avatar. */
export function createPersonAvatar(person, seat = 0) {
  return person.avatar ? createAnimalImage(person.avatar) : createAvatar(person, seat, undefined);
}

/** @param {Person} person @param {Child} [caption] Shown below the name. */
export function createPersonLabel(person, caption, seat = 0) {
  return h(
    "span",
    { class: "person" },
    createPersonAvatar(person, seat),
    h("span", {}, createNameLabel(person.name), caption && h("small", {}, caption)),
  );
}

/** Returns overlapping avatars. @param {Person[]} people */
export function createAvatarStack(people) {
  const avatars = people.map((person) => createPersonAvatar(person));
  return h("span", { class: "avatar-stack" }, avatars);
}

/** @param {string} title @param {HTMLElement[]} content */
export function createPanel(title, ...content) {
  return h("section", { class: "panel" }, h("h2", {}, title), content);
}

/** @param {string} label @param {Child[]} headings @param {HTMLElement[]} rows */
export function createTable(label, headings, rows) {
  const headingCells = headings.map((heading) => h("th", { scope: "col" }, heading));
  const head = h("thead", {}, h("tr", {}, headingCells));
  return h("table", { "aria-label": label }, head, h("tbody", {}, rows));
}

/** @param {Avatar} avatar @param {string} message */
export function createEmptyState(avatar, message) {
  return h("p", { class: "empty-state" }, createAnimalImage(avatar), message);
}

/** @param {string} label @param {GroupMember[]} members @param {number} [selectedId] */
export function createMemberSelect(label, members, selectedId) {
  const options = members.map(({ id, name }) =>
    h("option", { value: id, selected: id === selectedId }, name),
  );
  const placeholder = selectedId === undefined && h("option", { value: "" }, _("Choose a member…"));
  const select = h("select", { required: true, "data-key": label }, placeholder, options);
  return { select, field: h("label", { class: "field member-select" }, label, select) };
}

/**
 * @param {Child[]} fields @param {string} submitLabel @param {() => Promise<unknown>} onSubmit
 * @param {"primary" | "danger"} buttonClass
 */
export function createRequestForm(fields, submitLabel, onSubmit, buttonClass = "primary") {
  const submitButton = h("button", { class: `button large ${buttonClass}` }, submitLabel);
  const onsubmit = createRequestHandler(onSubmit);
  return h("form", { class: "name-form", onsubmit }, fields, submitButton);
}

/**
 * Runs the irreversible `action` after confirmation.
 * @param {{title: string, message: string, confirmLabel: string}} texts
 * @param {() => Promise<unknown>} action
 */
export function confirmRequest(texts, action) {
  const dialog = openConfirmDialog({ ...texts, cancelLabel: _("Cancel") }, () =>
    tryRequest(action),
  );
  dialog.querySelector(".primary")?.classList.replace("primary", "danger");
}
