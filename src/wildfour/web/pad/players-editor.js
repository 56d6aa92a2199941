// The list in which a pad's players are added, ordered, renamed and removed.

import { createIcon } from "../art/icons.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, createHiddenText, h, renderIfChanged } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { createNameField, createNameForm } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { createMoveButtons } from "../room/seat-order.js";
import { createAction, createDealerBadge, createPlayerLabel } from "./components.js";

/** @import { PadPlayer } from "../net/pad-protocol.js" */
/** @import { PadSession } from "./pad-session.js" */

/** @param {PadSession} session */
export function createPlayersEditor(session) {
  const list = h("ol", { class: "seat-order pad-players" });
  const { form, scoreField } = createAddForm(session);

  function render() {
    const { players, seats, teams, dealer, stage, rounds } = session.update;
    const formerPlayers = players.filter(({ id }) => !seats.includes(id));
    scoreField.hidden = !rounds.length;
    renderIfChanged(list, [players, seats, teams, dealer, stage], () => [
      ...session.seatedPlayers.map((player, seat) => createSeatedRow(session, player, seat)),
      ...formerPlayers.map((player) => createFormerRow(session, player)),
    ]);
  }

  const hint = _("List everyone clockwise. Separate several names with commas.");
  return { elements: [list, form, h("p", { class: "muted" }, hint)], render };
}

/** @param {PadSession} session @param {PadPlayer} player @param {number} seat */
function createSeatedRow(session, player, seat) {
  const { stage, dealer } = session.update;
  const hasAgreed = stage === "agreeing" && player.claimed && player.agreed;
  const label = [
    ...createPlayerLabel(session, player),
    player.id === dealer && createDealerBadge(),
    hasAgreed &&
      h("span", { class: "ready-badge" }, createIcon("tick"), createHiddenText(_("Ready"))),
    createIcon("edit"),
  ];
  return h(
    "li",
    {},
    createButton(label, () => openPlayerDialog(session, player), {
      class: "pad-player",
      "aria-haspopup": "dialog",
      "data-key": `player ${player.id}`,
    }),
    createMoveButtons(session.seatedPlayers, seat, (order) =>
      session.sendRequest("order_seats", { order }),
    ),
  );
}

/** @param {PadSession} session @param {PadPlayer} player */
function createFormerRow(session, player) {
  const { id, name } = player;
  return h(
    "li",
    { "data-away": true },
    createPlayerLabel(session, player),
    createAction(
      null,
      _("Rejoin"),
      () => session.sendRequest("sit", { player: id, seated: true }),
      {
        "aria-label": _("Rejoin: {name}", { name }),
        "data-key": `player ${id}`,
      },
    ),
  );
}

/** @param {PadSession} session */
function createAddForm(session) {
  const { input, field } = createNameField(_("Add a player"), "");
  Object.assign(input, { required: true, autocomplete: "off" });
  const scoreInput = h("input", { type: "number", min: 0, placeholder: _("Same as last place") });
  const scoreField = h("label", { class: "field" }, _("Starting score"), scoreInput);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value;
    const names = text.split(/[,;，；、]/).flatMap((name) => name.trim() || []);
    const score = scoreInput.value ? scoreInput.valueAsNumber : undefined;
    // Cleared first, so that the next name can be typed before the response arrives.
    input.value = "";
    input.focus();
    if (!names.length) return;
    if (await session.sendRequest("add_players", { names, score })) scoreInput.value = "";
    else input.value ||= text;
  };
  const addButton = h("button", { class: "button" }, _("Add"));
  const form = h("form", { class: "pad-add-form", onsubmit }, field, addButton, scoreField);
  return { form, scoreField };
}

/** @param {PadSession} session @param {PadPlayer} player */
function openPlayerDialog(session, { id: player, name }) {
  /** @param {Promise<boolean>} request */
  const closeOnSuccess = async (request) => (await request) && dialog.close();
  const renameForm = createNameForm({ label: _("Name"), submitLabel: _("Save") }, name, (newName) =>
    closeOnSuccess(session.sendRequest("rename", { player, name: newName })),
  );
  // A virtual keyboard would cover the buttons.
  renameForm.querySelector("input")?.removeAttribute("autofocus");
  const values = { name: isolateName(name) };
  const dialog = openDialog(name, [
    createAction("cards", _("{name} deals next", values), () =>
      closeOnSuccess(session.sendRequest("set_dealer", { player })),
    ),
    createAction("minus", _("{name} leaves the game", values), () =>
      closeOnSuccess(session.sendRequest("sit", { player, seated: false })),
    ),
    renameForm,
  ]);
}
