// The television's lobby: how to join, the players and the rules.

import { createAvatar, createNameLabel } from "../art/avatars.js";
import { createIcon } from "../art/icons.js";
import { createHiddenText, h, renderIfChanged, setChildren } from "../lib/dom.js";
import { formatList, isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { summarizeSettings } from "../room/rulebook.js";
import { createDisplayInvitation } from "./invitation.js";

/** @import { Session } from "../net/session.js" */

const MAX_SINGLE_COLUMN_SEATS = 4;

export class LobbyView {
  #code = h("b", { class: "display-code" });
  #invitation = h("section", { class: "display-invitation" });
  #roster = h("section", { class: "display-roster" });
  element = h("div", { class: "display-lobby" }, this.#invitation, this.#roster);

  /** @param {Session} session */
  render(session) {
    const { welcome, room } = session;
    const rulesSummary = summarizeSettings(session);
    renderIfChanged(this.#invitation, [welcome.link, welcome.shared], () =>
      createDisplayInvitation(session, this.#code),
    );
    renderIfChanged(this.#roster, [room, rulesSummary], () => [
      h("h2", {}, _("Players")),
      createPlayerList(session),
      room.watchers.length > 0 && createWatcherLabel(session),
      h("div", { class: "display-rules" }, createIcon("rules"), h("p", {}, rulesSummary)),
    ]);
  }

  /** @param {string} code */
  setCode(code) {
    setChildren(this.#code, code);
  }

  dispose() {}
}

/** @param {Session} session */
function createPlayerList({ room, teams }) {
  const items = room.seats.map((player, seat) => {
    const isHost = player.id === room.host;
    const statusIcon = isHost
      ? [createIcon("crown"), createHiddenText(_("Host"))]
      : player.ready && [createIcon("tick"), createHiddenText(_("Ready"))];
    return h(
      "li",
      { "data-host": isHost },
      createAvatar(player, seat, teams),
      createNameLabel(player.name),
      player.away ? h("small", {}, _("Away")) : statusIcon,
    );
  });
  return h("ol", { "data-compact": items.length > MAX_SINGLE_COLUMN_SEATS }, items);
}

/** @param {Session} session */
function createWatcherLabel({ room }) {
  const names = formatList(room.watchers.map(({ name }) => isolateName(name)));
  return h("p", { class: "name muted" }, _("Watching: {names}", { names }));
}
