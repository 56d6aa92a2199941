// Requests to join a group or to move a member: the visitor's controls, and the admins' panel.

import { openDialog } from "../lib/dialogs.js";
import { createButton, findElement, h, renderIfChanged, setAttributes } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { preferences } from "../lib/storage.js";
import { createRequestHandler } from "./api.js";
import {
  createAnimalImage,
  createMemberSelect,
  createPanel,
  createRequestForm,
} from "./components.js";
import { saveCredentials } from "./credentials.js";
import { createProfileFields } from "./profile-fields.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { JoinRequest, NewJoinRequest } from "../net/group-protocol.js" */
/** @import { GroupStore } from "./group-store.js" */

/** @param {GroupStore} store @returns {Child[]} */
export function createVisitorActions(store) {
  const request = store.page.your_request;
  if (request && !request.refused) {
    return [
      h(
        "div",
        { class: "pending-request", tabindex: -1, "data-key": "primary" },
        h("p", {}, _("Nearly there! Tell an admin this code, so they can let you in:")),
        h("p", { class: "claim-code" }, request.code),
      ),
    ];
  }
  const refusal = request && h("p", { class: "warning" }, _("Your request was declined."));
  if (!store.hasLinkKey) return [refusal];
  return [
    refusal,
    createButton(_("Ask to join"), () => openJoinDialog(store), {
      class: "button primary large",
      "data-key": "primary",
    }),
    createButton(_("I’m already a member"), () => openMoveDialog(store), {
      "data-key": "secondary",
    }),
  ];
}

/** @param {GroupStore} store */
function openJoinDialog(store) {
  const { fields, readProfile } = createProfileFields(
    _("Your name"),
    preferences,
    store.page.members,
  );
  openRequestDialog(store, _("Ask to join"), fields, readProfile);
}

/** @param {GroupStore} store */
function openMoveDialog(store) {
  const { select, field } = createMemberSelect(_("Who are you?"), store.page.members);
  const explanation = _(
    "An admin confirms that it is you, and your results come along. If you still have your old phone, you can instead tap your name there and choose “Move to a new phone”.",
  );
  const fields = [field, h("p", { class: "muted" }, explanation)];
  openRequestDialog(store, _("I’m already a member"), fields, () => ({ member: +select.value }));
}

/**
 * @param {GroupStore} store @param {string} title @param {Child[]} fields
 * @param {() => NewJoinRequest} readRequest
 */
function openRequestDialog(store, title, fields, readRequest) {
  const form = createRequestForm(fields, _("Send the request"), async () => {
    saveCredentials(store.page.id, await store.sendRequest("POST", "/requests", readRequest()));
    dialog.close();
    await store.refresh();
    findElement(document, ".pending-request")?.focus();
  });
  const dialog = openDialog(title, form);
}

/** @param {JoinRequest} request */
export function describeRequest(request) {
  const name = isolateName(request.name);
  return request.member === undefined
    ? _("{name} would like to join.", { name })
    : _("Someone asks to be {name} on a new phone.", { name });
}

/** @param {GroupStore} store */
export function createRequestsPanel(store) {
  const list = h("ul");
  const element = createPanel(_("Waiting to come in"), list);
  element.classList.add("join-requests");

  /** Replaces the focus of an answered request's button, which is removed. */
  function focusHeading() {
    const heading = element.hidden ? findElement(document, "h1") : findElement(element, "h2");
    if (heading) setAttributes(heading, { tabindex: -1 }).focus({ preventScroll: true });
  }

  /** @param {JoinRequest} request */
  function createRow(request) {
    /** @param {string} label @param {boolean} granted */
    const createAnswerButton = (label, granted) => {
      const sendAnswer = async () => {
        await store.applyChange("POST", `/requests/${request.id}`, { granted });
        focusHeading();
      };
      return createButton(label, createRequestHandler(sendAnswer), {
        class: granted ? "button primary" : "button",
        "aria-describedby": `request-${request.id}`,
        "data-key": `${request.id} ${granted}`,
        "data-debounce": true,
      });
    };
    return h(
      "li",
      {},
      createAnimalImage(request.avatar),
      h(
        "p",
        { id: `request-${request.id}` },
        h("b", {}, describeRequest(request)),
        h("span", { class: "muted" }, _("Check that their screen shows this code:")),
      ),
      h("p", { class: "claim-code" }, request.code),
      h(
        "div",
        { class: "button-row" },
        createAnswerButton(_("Refuse"), false),
        createAnswerButton(_("Let in"), true),
      ),
    );
  }

  function render() {
    const { requests = [] } = store.page;
    element.hidden = !requests.length;
    renderIfChanged(list, requests, () => requests.map(createRow));
  }

  return { element, render };
}
