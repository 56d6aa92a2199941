// The host's dialog: seat order, the last round, the bots' speed and the chat switch.

import { createAvatar, createNameLabel } from "../art/avatars.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, h, renderIfChanged } from "../lib/dom.js";
import { createRadioGroup, createSwitch } from "../lib/forms.js";
import { _, pgettext } from "../lib/gettext.js";
import { awaitModule } from "../lib/page.js";
import { loadStylesheet } from "../lib/stylesheets.js";
import { turnListeners } from "../table/turn-status.js";
import { describeLastRound } from "./banners.js";
import { createMoveButtons } from "./seat-order.js";

/** @import { BotSpeed } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

const LAST_ROUND_MINUTES = [15, 30, 45, 60];

/** @type {Record<BotSpeed, string>} */
const SPEED_LABELS = {
  slow: pgettext("speed", "Slow"),
  normal: pgettext("speed", "Normal"),
  fast: pgettext("speed", "Fast"),
};

/** @param {Session} session */
export async function openHostTools(session) {
  await awaitModule(loadStylesheet("/static/room/host-tools.css"));
  if (document.querySelector("dialog.host-tools")) return;
  const sections = [h("section"), h("section"), h("section")];
  const [seatSection, lastRoundSection, optionSection] = sections;
  const renderSections = () => {
    const { room, isHost } = session;
    if (!isHost || room.stage === "match_over") return dialog.close();
    seatSection.hidden = room.stage !== "lobby" || room.seats.length < 2;
    lastRoundSection.hidden = !room.settings.target;
    renderIfChanged(seatSection, [room.seats, room.teams], () => createSeatOrder(session));
    renderIfChanged(lastRoundSection, describeLastRound(session), () =>
      createLastRoundControls(session),
    );
    renderIfChanged(optionSection, [room.bot_speed, room.chat_off], () => createOptions(session));
  };
  const dialog = openDialog(_("Host tools"), sections, "host-tools");
  renderSections();
  turnListeners.add(renderSections);
  dialog.addEventListener("close", () => turnListeners.delete(renderSections));
}

/** @param {Session} session */
function createSeatOrder(session) {
  const { seats } = session.room;
  const rows = seats.map((player, seat) =>
    h(
      "li",
      {},
      createAvatar(player, seat, session.teams),
      createNameLabel(player.name),
      createMoveButtons(seats, seat, (order) => session.sendRequest("order_seats", { order })),
    ),
  );
  return [
    h("h3", {}, _("Seats, clockwise")),
    h("ol", { class: "seat-order" }, rows),
    createButton(_("Shuffle the seats"), () => session.sendRequest("shuffle_seats"), {
      "data-key": "shuffle",
    }),
  ];
}

/** @param {Session} session */
function createLastRoundControls(session) {
  /** @param {string} label @param {number | null} seconds */
  const createOption = (label, seconds) =>
    createButton(label, () => session.sendRequest("set_last_round", { seconds }), {
      // Every choice replaces these controls, and the focus passes to the new button.
      "data-key": "last round",
      "data-debounce": true,
    });
  const heading = h("h3", {}, _("Last round"));
  const statusText = describeLastRound(session);
  if (statusText) return [heading, h("p", {}, statusText), createOption(_("Cancel"), null)];
  const timeOptions = LAST_ROUND_MINUTES.map((minutes) =>
    createOption(_("{minutes} min", { minutes }), minutes * 60),
  );
  return [
    heading,
    session.room.stage !== "lobby" && createOption(_("Call the last round"), 0),
    h("p", { class: "muted" }, _("Set a time after which the round in play is the last.")),
    h("div", { class: "button-row" }, timeOptions),
  ];
}

/** @param {Session} session */
function createOptions(session) {
  const { bot_speed = "normal", chat_off } = session.room;
  return [
    createRadioGroup(
      _("Bots’ speed"),
      /** @type {BotSpeed[]} */ (Object.keys(SPEED_LABELS)),
      bot_speed,
      (speed) => SPEED_LABELS[speed],
      (speed) => session.sendRequest("set_bot_speed", { speed }),
    ),
    createSwitch(_("Chat and reactions"), !chat_off, (enabled) =>
      session.sendRequest("set_chat", { enabled }),
    ),
  ];
}
