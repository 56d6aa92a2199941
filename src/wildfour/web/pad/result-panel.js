// The result of a finished match, and the way into the next one.

import { createIcon } from "../art/icons.js";
import { createRequestHandler } from "../group/api.js";
import { loadCredentials } from "../group/credentials.js";
import { h } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { createAction, createLinkButton } from "./components.js";
import { createPad, linkPadToGroup } from "./api.js";

/** @import { PadSession } from "./pad-session.js" */

/** @param {PadSession} session */
export function createResultContent(session) {
  const { result_text, finished_early, next_pad, group } = session.update;
  const attributes = { class: "button primary large", "data-key": "rematch" };
  const handleRematch = createRequestHandler(() => startRematch(session));
  return [
    h("h2", { class: "pad-result" }, createIcon("crown"), result_text),
    next_pad
      ? createLinkButton("play", _("To the next match"), { ...attributes, href: `/p/${next_pad}` })
      : createAction("play", _("Rematch"), handleRematch, attributes),
    group &&
      !next_pad &&
      !isMember(group.id) &&
      h(
        "p",
        { class: "muted" },
        _("A rematch counts in {group} if a member starts it.", { group: isolateName(group.name) }),
      ),
    finished_early &&
      createAction(null, _("Play on"), () => session.sendRequest("finish", { finished: false })),
  ];
}

/** @param {string} groupId */
function isMember(groupId) {
  return Boolean(loadCredentials(groupId).token);
}

/** @param {PadSession} session */
async function startRematch(session) {
  const { settings, deck, group } = session.update;
  const groupId = group && isMember(group.id) ? group.id : undefined;
  const players = session.seatedPlayers;
  const pad = await createPad({
    names: players.map(({ name }) => name),
    settings,
    deck,
    start: true,
    group: groupId,
  });
  // The new pad numbers its players from 1, in the order of `names`.
  const links = players.map(({ member }, index) => ({ player: index + 1, member }));
  if (groupId) await linkPadToGroup(pad, groupId, links);
  await session.sendRequest("link_next", { pad });
  // If two phones start a rematch at once, both open the pad that was linked first.
  location.assign(`/p/${session.update.next_pad ?? pad}`);
}
