// The screen of a device with no player: the name form, and the controls that recover a seat.

import { showLandingLayout } from "../home/home-page.js";
import { createButton, h, renderIfChanged } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { createNameForm } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { awaitModule } from "../lib/page.js";
import { loadItem, preferences, savePreferences } from "../lib/storage.js";
import { createPasteLinkForm } from "../room/seat-transfer.js";

/** @import { Session } from "../net/session.js" */

export class JoinScreen {
  #introduction = h("div", { class: "landing-body" });
  #claims = h("div", { class: "landing-body claims" });
  #form;
  #revocationText;

  /** Shows the screen immediately. @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#revocationText = session.welcome.revoked?.text;
    this.#form = createNameForm(
      { label: _("Your name"), submitLabel: "" },
      preferences.name,
      (name) => {
        savePreferences({ name });
        return session.sendRequest("join", { name });
      },
    );
    const pasteLinkDetails = h(
      "details",
      {},
      h("summary", {}, _("I have a personal link")),
      createPasteLinkForm(session),
    );
    this.element = showLandingLayout(
      this.#introduction,
      this.#createMemberButton(),
      this.#form,
      this.#claims,
      pasteLinkDetails,
    );
  }

  /** If this device has a token for the table's group, one button replaces the name form. */
  #createMemberButton() {
    const { room, connection } = this.session;
    const groupId = room.group;
    if (!groupId || !loadItem(`group.${groupId}`, { token: "" }).token) return null;
    const seatMembers = async () => {
      const { seatGroupMembers } = await awaitModule(import("../group/seating.js"));
      if (await seatGroupMembers(groupId, connection.tableId)) return location.reload();
      button.remove();
      this.#form.hidden = false;
      this.#form.querySelector("input")?.focus();
    };
    const button = createButton(_("Take my seat"), seatMembers, { class: "button primary large" });
    this.#form.hidden = true;
    return button;
  }

  /** Leaves the inputs untouched, because they may hold partial text. */
  render() {
    const { session } = this;
    const { room, host } = session;
    const hasMatchStarted = room.stage !== "lobby";
    const invitationText =
      host && !host.unnamed
        ? _("{name} has invited you to play.", { name: isolateName(host.name) })
        : _("You are invited to play.");
    renderIfChanged(this.#introduction, [invitationText, hasMatchStarted], () => [
      h(
        "p",
        { class: "intro", role: this.#revocationText && "alert" },
        this.#revocationText ?? invitationText,
      ),
      hasMatchStarted &&
        h(
          "p",
          { class: "muted" },
          _("They have started. Watch for now: the host can deal you in between rounds."),
        ),
    ]);
    const submitButton = /** @type {HTMLElement} */ (this.#form.lastElementChild);
    renderIfChanged(submitButton, hasMatchStarted, () =>
      hasMatchStarted ? _("Watch the game") : _("Join the table"),
    );

    const claimablePlayers = room.seats.filter((player) => session.canClaimSeat(player));
    this.#claims.hidden = !claimablePlayers.length;
    renderIfChanged(this.#claims, claimablePlayers, () => [
      h("p", { class: "muted" }, _("Already have a seat here? Ask the host for it.")),
      h(
        "div",
        { class: "button-row" },
        claimablePlayers.map(({ id, name }) =>
          createButton(
            _("I’m {name}", { name: isolateName(name) }),
            () => session.sendRequest("claim_seat", { player: id }),
            {
              "data-key": `claim ${id}`,
            },
          ),
        ),
      ),
    ]);
  }
}
