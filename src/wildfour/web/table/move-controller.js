// Converts user input to `act` requests. An illegal action is sent only to obtain the server's
// explanation.

import { createAvatar, createNameLabel } from "../art/avatars.js";
import { COLOR_NAMES } from "../art/card-names.js";
import { createColorSymbol } from "../art/cards.js";
import { formatTeamName } from "../art/teams.js";
import { shakeElement } from "../lib/animation.js";
import { openConfirmDialog, openDialog } from "../lib/dialogs.js";
import { createButton, createHiddenText, h, setAttributes } from "../lib/dom.js";
import { formatCardCount } from "../lib/formatting.js";
import { _, ngettext, pgettext } from "../lib/gettext.js";
import { announce, clearToasts, showToast } from "../lib/notifications.js";
import { playSound } from "../lib/sound.js";
import { savePreferences } from "../lib/storage.js";
import { describeArmedCall } from "./prompt.js";

/** @import { ActionKind, GameSnapshot, Hint, LegalAction, SeatView } from "../net/protocol.js" */
/** @import { Session } from "../net/session.js" */

export class MoveController {
  /** Whether Uno will be called with the next card. */
  isCallArmed = false;
  /** @type {Set<string>} The kinds of action that await a response. */
  pendingKinds = new Set();
  /** @type {string | null} The card whose play awaits a response. */
  pendingCard = null;
  /**
   * @type {(() => void)[] | null} While a continuing play awaits its response, the inputs made
   * since. They depend on the next update, so they run after it.
   */
  #deferredInputs = null;
  /** @type {Hint | null} Displayed until the next move. */
  hint = null;
  isAwaitingHint = false;
  /** @type {HTMLDialogElement | undefined} */
  #picker;
  /** @type {LegalAction[]} */
  #pickerActions = [];

  /**
   * @param {Session} session @param {GameSnapshot} game @param {SeatView} view
   * @param {() => void} onChange
   */
  constructor(session, game, view, onChange) {
    this.session = session;
    this.game = game;
    this.view = view;
    this.onChange = onChange;
  }

  /** @param {GameSnapshot} game @param {SeatView} view */
  updateState(game, view) {
    const isOtherSeat = view.seat !== this.view.seat;
    const previousGame = this.game;
    this.game = game;
    this.view = view;
    if (isOtherSeat) this.#picker?.close();
    // An update precedes its `ack`, and input between the two is a new move.
    if (game.moment !== previousGame.moment) this.pendingKinds.delete("move");
    if (isOtherSeat || game.moment !== previousGame.moment) {
      this.pendingCard = this.hint = null;
      this.#closePickerIfStale(previousGame);
    }
    if (isOtherSeat || game.round !== previousGame.round || !this.canArmCall)
      this.isCallArmed = false;
  }

  /** True at two cards even out of turn, because the server ignores an unnecessary call. */
  get canArmCall() {
    const { hand, legal } = this.view;
    return (
      !this.game.result &&
      !this.game.no_calls &&
      (hand.length === 2 || legal.some((legalAction) => legalAction.needs_call))
    );
  }

  /** The plays after which this seat must play another card of the same number. */
  get continuingPlays() {
    return this.view.legal.filter(({ continues }) => continues);
  }

  /** @param {ActionKind} kind */
  getLegalActions(kind) {
    return this.view.legal.filter((legalAction) => legalAction.kind === kind);
  }

  /**
   * Searches all local seats, because a call or a catch reveals nothing private.
   * @param {ActionKind} kind
   */
  findSeatWithAction(kind) {
    const views = [this.view, ...this.session.update.views];
    return (
      views.find(({ legal }) => legal.some((legalAction) => legalAction.kind === kind))?.seat ??
      null
    );
  }

  /**
   * Plays `card` alone, or as the last of several.
   * @param {string} card @param {Element} [element]
   */
  playCard(card, element) {
    if (this.#deferInput(() => this.playCard(card, element))) return;
    if (!this.view.hand.some((handCard) => handCard.card === card)) return; // Already played.
    const legalActions = this.view.legal.filter(
      (legalAction) => legalAction.card === card && !legalAction.continues,
    );
    const bluffWarning = card === "W4" && this.view.bluff_warning;
    clearToasts();
    if (!legalActions.length) {
      showToast(this.view.hand.find((handCard) => handCard.card === card)?.why_not ?? "");
      playSound("error");
      if (element) shakeElement(element);
      return;
    }
    if (this.game.turn !== this.view.seat && needsPicker(legalActions)) this.#beginJump();
    this.#pickerActions = legalActions;
    if (bluffWarning) {
      const texts = {
        title: _("That would be a bluff"),
        message: bluffWarning,
        confirmLabel: pgettext("verb", "Bluff"),
        cancelLabel: _("Keep the card"),
      };
      this.#picker = openConfirmDialog(texts, () => this.#chooseAction(legalActions));
    } else this.#chooseAction(legalActions);
  }

  /** Plays `card` with another of its number to follow. @param {string} card */
  async playContinuingCard(card) {
    if (this.#deferInput(() => this.playContinuingCard(card))) return;
    const legalAction = this.continuingPlays.find((play) => play.card === card);
    if (!legalAction) return showToast(_("No other card can follow that one now."));
    if (this.pendingKinds.has("move")) return;
    const { seat } = this.view;
    const deferredInputs = (this.#deferredInputs = /** @type {(() => void)[]} */ ([]));
    const response = await this.sendAction(legalAction.action, { card });
    this.#deferredInputs = null;
    if (response?.type !== "ack" || seat !== this.view.seat) return;
    savePreferences({ hasPlayedMultiple: true });
    for (const input of deferredInputs) input();
  }

  jumpIn() {
    if (this.game.turn !== this.view.seat && this.getLegalActions("play").length)
      this.playCard(this.game.top);
  }

  chooseColor() {
    this.#pickerActions = this.getLegalActions("color");
    this.#chooseAction(this.#pickerActions);
  }

  drawCard() {
    this.sendAction(this.getLegalActions("accept").length ? "accept" : "draw");
  }

  callUno() {
    if (this.#deferInput(() => this.callUno())) return;
    const seat = this.findSeatWithAction("uno");
    // The play was sent without the call. The server handles requests in order, and adds a call to
    // a held play, so this request need not wait for the response.
    if (this.pendingCard && this.canArmCall && !this.isCallArmed)
      this.sendAction("uno", { isSilent: true });
    else if (seat !== null) return this.sendAction("uno", { seat });
    if (this.canArmCall) this.#armCall();
    else this.sendAction("uno"); // The error response explains when to call.
  }

  catchPlayer() {
    this.sendAction("catch", { seat: this.findSeatWithAction("catch") ?? this.view.seat });
  }

  async requestHint() {
    const { seat } = this.view;
    if (this.isAwaitingHint || seat === null) return;
    clearToasts();
    this.isAwaitingHint = true;
    this.onChange();
    const response = await this.session.sendRequest("ask_hint");
    this.isAwaitingHint = false;
    if (
      response.type === "hint" &&
      response.moment === this.game.moment &&
      seat === this.view.seat
    ) {
      this.hint = response;
      announce(response.text);
    }
    this.onChange();
  }

  /**
   * @param {string} action
   * @param {{seat?: number | null, card?: string | null, isSilent?: boolean}} details With
   *   `isSilent`, an error response shows no toast.
   */
  async sendAction(action, { seat = this.view.seat, card = null, isSilent = false } = {}) {
    const kind = action === "uno" || action === "catch" ? action : "move";
    if (seat === null || this.pendingKinds.has(kind)) return;
    clearToasts();
    this.pendingKinds.add(kind);
    if (card) this.pendingCard = card;
    this.onChange();
    const sender = isSilent ? this.session.connection : this.session;
    const { moment } = this.game;
    const response = await sender.sendRequest("act", { seat, action, moment });
    if (response.type === "ack" && action.endsWith("!")) this.isCallArmed = false;
    const isSameMoment = moment === this.game.moment; // Otherwise a later move may be pending.
    if (kind !== "move" || isSameMoment) this.pendingKinds.delete(kind);
    if (card && isSameMoment) this.pendingCard = null;
    this.onChange();
    return response;
  }

  /** Returns whether `input` was deferred. @param {() => void} input */
  #deferInput(input) {
    this.#deferredInputs?.push(input);
    return this.#deferredInputs !== null;
  }

  /** Idempotent, and needs no inverse: the server ignores an unnecessary call. */
  #armCall() {
    this.isCallArmed = true;
    this.onChange();
    announce(describeArmedCall(this));
  }

  /** @param {GameSnapshot} previousGame The game as it was when the picker was last valid. */
  #closePickerIfStale(previousGame) {
    if (!this.#picker?.open) return;
    const notations = new Set(this.view.legal.map(({ action }) => action));
    const isStillLegal = this.#pickerActions.every(({ action }) => notations.has(action));
    if (isStillLegal && this.game.top === previousGame.top) return;
    // `close` fires after this update, which clears the toasts if it starts the player's turn.
    this.#picker.addEventListener("close", () =>
      showToast(_("The game moved on before you chose.")),
    );
    this.#picker.close();
  }

  /** Asks the server to delay the bots while the colour or seat of a jump-in is chosen. */
  #beginJump() {
    const { seat } = this.view;
    if (seat === null) return;
    this.session.connection.sendRequest("begin_jump", { seat, moment: this.game.moment });
  }

  /**
   * Sends one of `legalActions`, after a picker if they need a colour or a seat.
   * @param {LegalAction[]} legalActions
   */
  #chooseAction(legalActions) {
    /** @param {LegalAction} legalAction */
    const selectAction = ({ action, card }) => {
      this.#picker?.close();
      this.sendAction(card && this.isCallArmed ? `${action}!` : action, { card });
    };
    const [firstAction] = legalActions;
    if (!needsPicker(legalActions)) return selectAction(firstAction);
    const hintedAction = legalActions.find(({ action }) => action === this.hint?.option.action);
    const pickerButtons = legalActions.map((legalAction) =>
      createButton(
        firstAction.color
          ? this.#createColorLabel(legalAction)
          : this.#createSeatLabel(legalAction),
        () => selectAction(legalAction),
        {
          class: "picker-option",
          "data-color": legalAction.color,
          "data-debounce": true,
          "aria-keyshortcuts": legalAction.color,
          "data-hinted": legalAction === hintedAction,
          autofocus: legalAction === (hintedAction ?? firstAction),
        },
      ),
    );
    const armButton =
      legalActions.some((legalAction) => legalAction.needs_call) &&
      this.#createArmButton(legalActions);
    const picker = openDialog(firstAction.color ? _("Choose a colour") : _("Swap hands with…"), [
      h("div", { class: firstAction.color ? "color-picker" : "swap-picker" }, pickerButtons),
      armButton,
    ]);
    picker.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toUpperCase();
      const legalAction = legalActions.find(({ color }) => color === key);
      if (legalAction) selectAction(legalAction);
      else if (key === "U" && armButton) armButton.click();
    };
    this.#picker = picker;
  }

  /** @param {LegalAction[]} legalActions */
  #createArmButton(legalActions) {
    const label = legalActions.every((legalAction) => legalAction.needs_call)
      ? _("Call Uno with this card")
      : _("Call Uno if I am left with one card");
    const armCall = () => {
      this.#armCall();
      setAttributes(armButton, { "aria-pressed": true });
    };
    const armButton = createButton(label, armCall, { "aria-pressed": this.isCallArmed });
    return armButton;
  }

  /**
   * Includes the count of cards held, because the dialog may cover the hand.
   * @param {LegalAction} legalAction
   */
  #createColorLabel({ color }) {
    const heldCount = this.view.hand.filter(({ card }) => card[0] === color).length;
    return [
      createColorSymbol(color ?? ""),
      h("b", {}, COLOR_NAMES[color ?? ""]),
      h(
        "span",
        {},
        heldCount
          ? ngettext("You hold {count}", "You hold {count}", heldCount)
          : _("You hold none"),
      ),
    ];
  }

  /** @param {LegalAction} legalAction */
  #createSeatLabel({ target }) {
    const seat = target ?? 0;
    const player = this.session.room.seats[seat];
    const { counts, teams } = this.game;
    const countLabel = h("span", {}, formatCardCount(counts[seat]));
    const teamName = formatTeamName(seat, teams);
    const labels = [createNameLabel(player.name), teamName && createHiddenText(teamName)];
    return [createAvatar(player, seat, teams), h("span", {}, labels, countLabel)];
  }
}

/**
 * Whether a colour or a seat must be chosen.
 * @param {LegalAction[]} legalActions The actions of one card.
 */
function needsPicker([{ color, target }]) {
  return color !== null || target !== null;
}
