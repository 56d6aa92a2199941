// The table's menu: the host's controls, the members, earlier rounds and the shuffle check.

import { createIcon } from "../art/icons.js";
import { openConfirmDialog, openDialog } from "../lib/dialogs.js";
import { createButton, h, renderIfChanged } from "../lib/dom.js";
import { createSwitch } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { preferences, savePreferences } from "../lib/storage.js";
import { createRoundList } from "../replay/replay-buttons.js";
import { createInvitation } from "../room/invitation.js";
import { promptToLeave } from "../room/leave-dialog.js";
import { createNudgeButton, createPlayerList } from "../room/player-list.js";
import { createShuffleCheck } from "../room/shuffle-check.js";
import { createGroupButton, createHostToolsButton } from "../room/table-buttons.js";
import { openShortcutDialog } from "./shortcuts.js";
import { turnListeners } from "./turn-status.js";

/** @import { Session } from "../net/session.js" */

/** @param {Session} session */
export function openMenu(session) {
  const playerList = h("div");
  const renderPlayerList = () => {
    const { room, members, update } = session;
    renderIfChanged(playerList, [members, room.host, room.owner, update.you], () =>
      createPlayerList(session),
    );
  };
  const { room, update } = session;
  const togglePause = () => {
    dialog.close();
    session.sendRequest("pause", { paused: !room.paused });
  };
  const canControlMatch = session.isHost && room.stage !== "match_over";
  const dialog = openDialog(_("Menu"), [
    h(
      "div",
      { class: "button-row" },
      canControlMatch &&
        createButton(
          [createIcon(room.paused ? "play" : "pause"), room.paused ? _("Resume") : _("Pause")],
          togglePause,
        ),
      createButton([createIcon("people"), _("Invite")], () =>
        openDialog(_("Invite people"), createInvitation(session)),
      ),
      createHostToolsButton(session),
    ),
    playerList,
    createGroupButton(session),
    "vibrate" in navigator &&
      createSwitch(_("Vibrate on my turn"), preferences.vibration, (vibration) =>
        savePreferences({ vibration }),
      ),
    h(
      "div",
      { class: "button-row" },
      createButton(_("Keyboard"), openShortcutDialog),
      createNudgeButton(session),
      canControlMatch && createButton(_("End the match"), () => confirmEndMatch(session)),
      createButton(_("Leave the table"), () => promptToLeave(session)),
    ),
    createRoundList(session),
    createShuffleCheck(
      update.game?.hash ?? null,
      update.game?.result?.secret ?? null,
      room.next_hash,
    ),
  ]);
  renderPlayerList();
  turnListeners.add(renderPlayerList);
  dialog.addEventListener("close", () => turnListeners.delete(renderPlayerList));
}

/** @param {Session} session */
function confirmEndMatch(session) {
  const texts = {
    title: _("End the match?"),
    message: _("It ends for everyone, with no winner, and the lobby opens again."),
    confirmLabel: _("End the match"),
    cancelLabel: _("Play on"),
  };
  openConfirmDialog(texts, () => session.sendRequest("end_match"));
}
