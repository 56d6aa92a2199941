// The list of a table's members, and each member's menu.

import { createAvatar, createNameLabel, getSeatHue } from "../art/avatars.js";
import { createIcon } from "../art/icons.js";
import { formatTeamName } from "../art/teams.js";
import { openConfirmDialog, openDialog } from "../lib/dialogs.js";
import { createButton, h } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { createBotLevelGroup, openNameDialog } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { awaitModule } from "../lib/page.js";
import { savePreferences } from "../lib/storage.js";
import { confirmLeave } from "./leave-dialog.js";

/** @import { BotLevel, Player } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

/** @type {Record<BotLevel, string>} */
const BOT_LABELS = { easy: _("Easy bot"), medium: _("Medium bot"), hard: _("Hard bot") };

/** @param {Session} session */
export function createPlayerList(session) {
  const { members, room, teams } = session;
  const rows = members.map((player, seat) => createPlayerRow(session, player, seat));
  if (!teams) return h("ul", { class: "players" }, rows);
  const teamLists = teams.map((seats) =>
    h(
      "ul",
      { class: "team", "--hue": getSeatHue(seats[0], teams) },
      seats.map((seat) => rows[seat]),
    ),
  );
  const watcherRows = rows.slice(room.seats.length);
  const watcherList = watcherRows.length > 0 && h("ul", {}, watcherRows);
  return h("div", { class: "players" }, teamLists, watcherList);
}

/** @param {Session} session */
export function createShareDeviceButton(session) {
  const openJoinDialog = () =>
    openNameDialog(
      _("Add a person on this device"),
      _("You will pass the device between you. A cover hides the cards between turns."),
      "",
      (name) => session.sendRequest("join", { name }),
    );
  return createButton([createIcon("device"), _("Add a person on this device")], openJoinDialog, {
    "data-key": "share",
  });
}

/** @param {Session} session @param {Player} player @param {string} name */
export async function renamePlayer(session, player, name) {
  const response = await session.sendRequest("rename", { player: player.id, name });
  if (response.type === "ack" && player.id === session.update.you[0]) savePreferences({ name });
  return response;
}

/**
 * Returns the button that asks an inactive host to answer or hand over, if this device may ask.
 * @param {Session} session
 */
export function createNudgeButton(session) {
  if (session.isHost || !session.localSeatedPlayers.length) return null;
  return createButton(_("Is the host there?"), () => session.sendRequest("nudge"), {
    "data-key": "nudge",
  });
}

/** @param {Session} session @param {Player} player @param {number} seat */
function createPlayerRow(session, player, seat) {
  const { room } = session;
  const isWatcher = seat >= room.seats.length;
  const needsAgreement = room.stage === "lobby" && !player.bot && !isWatcher && !player.away;
  const statusLabels = [
    formatTeamName(seat, session.teams),
    session.isLocal(player) && _("You"),
    player.id === (room.owner ?? room.host) && _("Host"),
    player.id === room.host && room.owner !== undefined && _("Host for now"),
    player.bot && BOT_LABELS[player.bot],
    isWatcher && describeWatcher(player),
    player.away && (player.idle ? _("Not answering") : _("Away")),
    needsAgreement && describeAgreement(player, player.id === room.host),
  ];
  return h(
    "li",
    { "data-away": player.away },
    createAvatar(player, seat, session.teams),
    h(
      "div",
      {},
      createNameLabel(player.name),
      h("p", { class: "muted" }, statusLabels.filter(Boolean).join(" · ")),
    ),
    needsAgreement && player.ready && h("span", { class: "ready-badge" }, createIcon("tick")),
    listMenuItems(session, player, isWatcher).length > 0 &&
      createButton(createIcon("more"), () => openPlayerMenu(session, player, isWatcher), {
        class: "icon-button",
        "aria-label": _("Options for {name}", { name: player.name }),
        "data-key": `player ${player.id}`,
      }),
  );
}

/** @param {Player} watcher */
function describeWatcher(watcher) {
  if (watcher.joining) return _("Joins at the next deal");
  return watcher.watch_reason === "approval" ? _("Waiting for a seat") : _("Watching");
}

/** @param {Player} player @param {boolean} isHost */
function describeAgreement(player, isHost) {
  if (player.ready) return _("Ready");
  if (player.on_scores) return _("Looking at the scores…");
  return !isHost && _("Reading the rules…");
}

/** @param {Session} session @param {Player} player @param {boolean} isWatcher */
function openPlayerMenu(session, player, isWatcher) {
  const buttons = listMenuItems(session, player, isWatcher).map(({ label, onClick }) =>
    createButton(label, () => {
      dialog.close();
      onClick();
    }),
  );
  /** @param {BotLevel} level */
  const setLevel = (level) => session.sendRequest("set_level", { player: player.id, level });
  const dialog = openDialog(player.name, [
    player.bot && createBotLevelGroup(player.bot, setLevel),
    ...buttons,
  ]);
}

/**
 * Returns the actions on `player` that this device may request.
 * @param {Session} session @param {Player} player @param {boolean} isWatcher
 */
function listMenuItems(session, player, isWatcher) {
  const { room, isHost } = session;
  const isLocal = session.isLocal(player);
  const isInLobby = room.stage === "lobby";
  const needsApproval = player.watch_reason === "approval";
  const target = { player: player.id };
  const removePlayer = () => session.sendRequest("remove", target);
  const openLinkDialog = async () =>
    (await awaitModule(import("./seat-transfer.js"))).openPersonalLink(session, player);
  const removalTexts = {
    title: _("Remove {name}?", { name: isolateName(player.name) }),
    message: _("They lose their seat. In a match, a bot takes over their cards."),
    confirmLabel: _("Remove"),
    cancelLabel: _("Cancel"),
  };
  return [
    {
      isAvailable: isLocal && isInLobby,
      label: _("Change name"),
      onClick: () =>
        openNameDialog(_("Change name"), null, player.name, (name) =>
          renamePlayer(session, player, name),
        ),
    },
    {
      isAvailable: isLocal && isInLobby && !needsApproval,
      label: isWatcher ? _("Take a seat") : _("Just watch"),
      onClick: () => session.sendRequest("sit", { ...target, seated: isWatcher }),
    },
    {
      isAvailable: isHost && isInLobby && needsApproval,
      label: _("Give a seat"),
      onClick: () => session.sendRequest("sit", target),
    },
    {
      isAvailable: isWatcher && session.canDealIn(player),
      label: _("Deal in at the next round"),
      onClick: () => session.sendRequest("deal_in", target),
    },
    {
      isAvailable: player.joining && (isHost || isLocal),
      label: _("Just watch"),
      onClick: () => session.sendRequest("deal_in", { ...target, dealt_in: false }),
    },
    { isAvailable: isLocal, label: _("Personal link"), onClick: openLinkDialog },
    {
      isAvailable: session.canClaimSeat(player),
      label: _("Ask for this seat"),
      onClick: () => session.sendRequest("claim_seat", target),
    },
    {
      isAvailable: isHost && !isLocal && !player.bot && room.owner === undefined,
      label: _("Make host"),
      onClick: () => session.sendRequest("make_host", target),
    },
    {
      isAvailable: isLocal,
      label: _("Leave the table"),
      onClick: () => confirmLeave(session, [player]),
    },
    {
      isAvailable: isHost && !isLocal && (isInLobby || !player.bot) && player.id !== room.owner,
      label: _("Remove from the table"),
      onClick: () => (player.bot ? removePlayer() : openConfirmDialog(removalTexts, removePlayer)),
    },
  ].filter(({ isAvailable }) => isAvailable);
}
