// Moving a seat to another browser: by its personal link, or by a claim that the host answers.

import { createCopyField } from "../lib/copy-field.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, h, setChildren } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { showToast } from "../lib/notifications.js";
import { loadItem, saveItem } from "../lib/storage.js";

/** @import { Claim, Player } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

const FRAGMENT_PREFIX = "#seat=";

/**
 * Shows the stored link, since creating one invalidates the last.
 * @param {Session} session @param {Player} player
 */
export function openPersonalLink(session, player) {
  const storageKey = getStorageKey(session, player.id);
  const linkContainer = h("div", { class: "invite without-qr-code" });
  /** @param {string} key */
  const showLink = (key) => {
    setChildren(
      linkContainer,
      createCopyField(session.tableUrl + FRAGMENT_PREFIX + key, _("Personal link")),
    );
  };
  const createLink = async () => {
    const response = await session.sendRequest("create_link", { player: player.id });
    if (response.type !== "seat_link") return false;
    saveItem(storageKey, response.key);
    showLink(response.key);
    return true;
  };
  const replaceLink = async () =>
    (await createLink()) && showToast(_("The old link no longer works."));
  openDialog(_("Personal link"), [
    h(
      "p",
      {},
      _("Open it in another browser to move {name}’s seat there.", {
        name: isolateName(player.name),
      }),
    ),
    linkContainer,
    h(
      "p",
      { class: "muted" },
      _("Keep it to yourself: whoever opens it gets the seat and its cards."),
    ),
    createButton(_("Make a new link"), replaceLink),
  ]);
  const storedKey = loadItem(storageKey, "");
  if (storedKey) showLink(storedKey);
  else createLink();
}

/**
 * Redeems the personal link in the URL's fragment, if any, and removes the fragment.
 * @param {Session} session
 */
export async function redeemUrlFragment(session) {
  if (!location.hash.startsWith(FRAGMENT_PREFIX)) return;
  await moveSeat(session, location.hash);
  history.replaceState(null, "", location.pathname);
}

/** Returns a form for a link whose origin no longer reaches the server. @param {Session} session */
export function createPasteLinkForm(session) {
  const input = h("input", {
    type: "text",
    required: true,
    autocapitalize: "none",
    spellcheck: "false",
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    moveSeat(session, input.value);
  };
  return h(
    "form",
    { class: "name-form", onsubmit },
    h("label", { class: "field" }, _("Paste your personal link, even with an old address"), input),
    h("button", { class: "button" }, _("Move my seat here")),
  );
}

/** @param {Session} session @param {Claim} claim @param {Player} player */
export function openClaimDialog(session, claim, player) {
  const name = isolateName(player.name);
  /** @param {boolean} granted */
  const answerClaim = (granted) => {
    dialog.close();
    session.sendRequest("answer_claim", { claim: claim.id, granted });
  };
  const dialog = openDialog(_("Is it really {name}?", { name }), [
    h(
      "p",
      {},
      _("Whoever gets the seat sees its cards. Check that {name}’s screen shows this code:", {
        name,
      }),
    ),
    h("p", { class: "claim-code" }, claim.code),
    h(
      "div",
      { class: "button-row" },
      createButton(_("Refuse"), () => answerClaim(false)),
      createButton(_("Give the seat"), () => answerClaim(true), { class: "button primary" }),
    ),
  ]);
}

/** @param {Session} session @param {string} link A personal link, its fragment or its key. */
async function moveSeat(session, link) {
  const key = link.replace(/.*#seat=/s, "").trim();
  const previousIds = session.update.you;
  if ((await session.sendRequest("move_seat", { key })).type !== "ack") return;
  const movedId = session.update.you.find((id) => !previousIds.includes(id));
  if (movedId !== undefined) saveItem(getStorageKey(session, movedId), key);
}

/** @param {Session} session @param {number} playerId */
function getStorageKey(session, playerId) {
  return `seatKey.${session.connection.tableId}.${playerId}`;
}
