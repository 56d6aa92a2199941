// The dialog that puts a pad in a group, and links its players to the group's members.

import { callGroup, createRequestHandler, tryRequest } from "../group/api.js";
import { loadCredentials } from "../group/credentials.js";
import { openDialog } from "../lib/dialogs.js";
import { h, renderIfChanged } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { linkPadToGroup } from "./api.js";
import { createAction, createLinkButton } from "./components.js";

/** @import { GroupMember } from "../net/group-protocol.js" */
/** @import { MemberLink, PadPlayer } from "../net/pad-protocol.js" */
/** @import { PadSession } from "./pad-session.js" */

/** @param {PadSession} session @param {string[]} memberGroupIds This browser's groups. */
export function openGroupDialog(session, memberGroupIds) {
  const content = h("div", { class: "pad-stack" });
  const dialog = openDialog(_("Count it in a group"), content, "pad");
  /** @type {GroupMember[] | undefined} */
  let members;
  let failureCount = 0; // A dependency, so that a rejected link is reverted.

  /** @param {string} groupId */
  async function fetchMembers(groupId) {
    members = [];
    await tryRequest(async () => ({ members } = await callGroup(groupId, "GET", "")));
    render();
  }

  /** @param {string} groupId @param {MemberLink} link */
  async function linkMember(groupId, link) {
    if (!(await tryRequest(() => linkPadToGroup(session.padId, groupId, [link])))) failureCount++;
    render();
  }

  /** @param {string} groupId */
  const createGroupButton = (groupId) =>
    createAction(
      "plus",
      loadCredentials(groupId).name ?? "…",
      createRequestHandler(() => linkPadToGroup(session.padId, groupId, [])),
    );

  function render() {
    const { group, players } = session.update;
    if (group && !members && memberGroupIds.includes(group.id)) fetchMembers(group.id);
    renderIfChanged(content, [group, players, members, failureCount], () => [
      h("p", { class: "muted" }, _("The group’s standings count this match for its members.")),
      ...(group && members?.length ? players : []).map((player) =>
        createMemberField(player, members ?? [], (link) => linkMember(group?.id ?? "", link)),
      ),
      ...(group
        ? [createLinkButton("people", _("Open the group"), { href: `/g/${group.id}` })]
        : memberGroupIds.map(createGroupButton)),
    ]);
  }

  session.bindDialog(dialog, render);
}

/**
 * @param {PadPlayer} player @param {GroupMember[]} members
 * @param {(link: MemberLink) => void} onSelect
 */
function createMemberField(player, members, onSelect) {
  const options = members.map(({ id, name }) =>
    h("option", { value: id, selected: id === player.member }, name),
  );
  const onchange = () =>
    onSelect({ player: player.id, member: select.value ? Number(select.value) : null });
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { onchange, "data-key": `member ${player.id}` },
    h("option", { value: "" }, _("A guest")),
    options,
  );
  return h("label", { class: "field" }, h("bdi", {}, player.name), select);
}
