// The dialog in which a round is entered: who went out, and what is left in each hand.

import { createIcon } from "../art/icons.js";
import { openConfirmDialog, openDialog } from "../lib/dialogs.js";
import { createButton, findElement, h, renderIfChanged, setAttributes } from "../lib/dom.js";
import { formatRoundName, isolateName } from "../lib/formatting.js";
import { createRadioGroup } from "../lib/forms.js";
import { _, pgettext } from "../lib/gettext.js";
import { announce } from "../lib/notifications.js";
import { loadItem, saveItem } from "../lib/storage.js";
import { getCardLabel } from "./components.js";
import { appendCard, appendDigit, deleteLastItem, isHandEmpty } from "./hand-input.js";
import { createHandRow } from "./hand-row.js";
import { createCardKeys, createDigitKeys } from "./keypad.js";
import { RoundPreviewer } from "./round-preview.js";

/** @import { HandInput } from "../net/pad-protocol.js" */
/** @import { InputMode } from "./hand-input.js" */
/** @import { RoundEntry } from "./outbox.js" */
/** @import { PadSession } from "./pad-session.js" */

const MODE_STORAGE_KEY = "pad-input-mode";

/** @type {Record<InputMode, string>} */
const MODE_LABELS = {
  cards: pgettext("input mode", "Cards"),
  total: pgettext("input mode", "Total"),
  text: pgettext("input mode", "Type"),
};

export class EntryForm {
  #session;
  /** `hands` also keeps those that do not count for the current `winner`. */
  #entry;
  #onSave;
  #onEdit;
  #previewer;
  #dialog;
  #mode = loadItem(MODE_STORAGE_KEY, /** @type {InputMode} */ ("cards"));
  #selectedId = 0;
  /** False while typing, because an unfinished word is not yet an error. */
  #showsErrors = false;
  #hasTriedToSave = false;
  #isSaving = false;
  /** @type {Map<number, ReturnType<typeof createHandRow>>} */
  #rowsByPlayerId = new Map();
  #winnerSelect = h("select", { "aria-label": _("Who went out?") });
  #handList = h("ul", { class: "hand-list" });
  #status = h("div", { class: "entry-status", role: "status" });
  #keypad = h("div", { class: "keypad", role: "group" });
  #modePicker = createRadioGroup(
    _("How to enter the hands"),
    /** @type {InputMode[]} */ (Object.keys(MODE_LABELS)),
    this.#mode,
    (mode) => MODE_LABELS[mode],
    (mode) => this.#setMode(mode),
  );
  #deleteButton = createButton(createIcon("backspace"), () => this.#deleteLastItem(), {
    "aria-label": _("Delete the last one"),
  });
  #advanceButton = createButton("", () => this.#advance(), {
    class: "button primary large",
    "data-debounce": true,
  });

  /**
   * Opens the dialog.
   * @param {PadSession} session @param {RoundEntry} entry
   * @param {(entry: RoundEntry) => void} onSave @param {(entry: RoundEntry) => void} [onEdit]
   */
  constructor(session, entry, onSave, onEdit) {
    this.#session = session;
    this.#entry = entry;
    this.#onSave = onSave;
    this.#onEdit = onEdit;
    this.#previewer = new RoundPreviewer(
      session,
      () => ({ winner: this.#entry.winner, round: entry.round, hands: this.#enteredHands }),
      () => this.#render(),
    );
    const { reminder } = session.keypad;
    const content = [reminder && h("p", { class: "entry-reminder" }, reminder), this.#handList];
    this.#dialog = openDialog(formatRoundName(entry.number), content, "pad pad-entry");
    this.#dialog.querySelector("h2")?.after(this.#winnerSelect);
    this.#modePicker.querySelector("legend")?.classList.add("visually-hidden");
    const buttonRow = h("div", { class: "entry-buttons" }, this.#deleteButton, this.#advanceButton);
    const controls = [this.#status, this.#modePicker, this.#keypad, buttonRow];
    this.#dialog.append(h("div", { class: "dialog-footer" }, controls));
    this.#dialog.onkeydown = (event) => this.#handleKey(event);
    this.#winnerSelect.onchange = () =>
      this.#applyChanges({ winner: Number(this.#winnerSelect.value) });
    session.bindDialog(this.#dialog, () => this.#render());
    this.#advanceButton.focus();
    this.#focusInput();
  }

  /** The ids of the players of this round, in clockwise order. */
  get #playerIds() {
    const round = this.#session.findRound(this.#entry.round);
    return round?.scores.map(({ player }) => player) ?? this.#session.update.seats;
  }

  /** The hands that count, clockwise from the winner. */
  get #countedHands() {
    const { winner } = this.#entry;
    const ids = this.#playerIds;
    const { hands_to_count } = this.#session.getPlayer(winner);
    const winnerIndex = Math.max(ids.indexOf(winner), 0);
    return [...ids.slice(winnerIndex), ...ids.slice(0, winnerIndex)]
      .filter((id) => hands_to_count.includes(id))
      .map((id) => this.#getHand(id));
  }

  get #enteredHands() {
    return this.#countedHands.filter((hand) => !isHandEmpty(hand));
  }

  /** The first empty hand after the selected one, wrapping around. */
  get #nextEmptyHand() {
    const hands = this.#countedHands;
    const index = hands.findIndex(({ player }) => player === this.#selectedId);
    return [...hands.slice(index + 1), ...hands.slice(0, index)].find(isHandEmpty);
  }

  /** @param {number} playerId @returns {HandInput} */
  #getHand(playerId) {
    return this.#entry.hands.find(({ player }) => player === playerId) ?? { player: playerId };
  }

  /** @param {number} playerId */
  #getName(playerId) {
    return isolateName(this.#session.getPlayer(playerId).name);
  }

  /** @param {Partial<RoundEntry>} changes */
  #applyChanges(changes) {
    this.#entry = { ...this.#entry, ...changes };
    this.#showsErrors = this.#hasTriedToSave = false;
    this.#onEdit?.(this.#entry);
    this.#render();
  }

  /** @param {(hand: HandInput) => HandInput} edit */
  #editHand(edit, playerId = this.#selectedId) {
    const otherHands = this.#entry.hands.filter(({ player }) => player !== playerId);
    this.#applyChanges({ hands: [...otherHands, edit(this.#getHand(playerId))] });
  }

  #deleteLastItem() {
    this.#editHand((hand) => deleteLastItem(hand, this.#mode));
    announce(_("Deleted."));
  }

  /** @param {number} playerId */
  #selectHand(playerId) {
    this.#selectedId = playerId;
    this.#render();
    this.#focusInput();
  }

  #focusInput() {
    if (this.#mode === "text") this.#rowsByPlayerId.get(this.#selectedId)?.input.focus();
  }

  /** @param {InputMode} mode */
  #setMode(mode) {
    saveItem(MODE_STORAGE_KEY, (this.#mode = mode));
    this.#selectHand(this.#selectedId);
  }

  /** Presses the keypad's key whose `data-key` was typed. @param {KeyboardEvent} event */
  #handleKey(event) {
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (this.#keypad.hidden || hasModifier || event.target === this.#winnerSelect) return;
    const selector = `[data-key="${CSS.escape(event.key.toUpperCase())}"]`;
    const button =
      event.key === "Backspace" ? this.#deleteButton : findElement(this.#keypad, selector);
    if (!button) return;
    event.preventDefault();
    button.click();
    this.#advanceButton.focus();
  }

  /** Selects the next empty hand. If there is none, saves the round. */
  async #advance() {
    const nextHand = this.#nextEmptyHand;
    this.#showsErrors = true;
    this.#hasTriedToSave = !nextHand;
    if (nextHand) {
      announce(this.#getName(nextHand.player));
      return this.#selectHand(nextHand.player);
    }
    if (this.#isSaving || this.#countedHands.some(isHandEmpty)) return this.#render();
    this.#isSaving = true;
    const checkedEntry = this.#entry;
    await this.#previewer.waitForResponse();
    this.#isSaving = false;
    this.#render();
    if (!this.#dialog.open || this.#entry !== checkedEntry || this.#previewer.inputError) return;
    const message = this.#previewer.result?.questions.join(" ");
    if (!message) return this.#save(false);
    const texts = {
      title: _("Is round {round} right?", { round: this.#entry.number }),
      confirmLabel: _("It is right"),
      cancelLabel: _("Correct it"),
    };
    openConfirmDialog({ ...texts, message }, () => this.#save(true));
  }

  /** @param {boolean} confirmed Whether the server's questions have been answered. */
  #save(confirmed) {
    this.#dialog.close();
    this.#onSave({ ...this.#entry, hands: this.#enteredHands, confirmed });
  }

  #render() {
    const hands = this.#countedHands;
    if (!hands.some(({ player }) => player === this.#selectedId))
      this.#selectedId = (hands.find(isHandEmpty) ?? hands[0])?.player ?? 0;
    setAttributes(this.#dialog, { "data-mode": this.#mode, "data-has-hands": hands.length > 0 });
    this.#renderWinnerSelect();
    this.#renderHands(hands);
    this.#renderKeypad(hands.length > 0);
    const [kind, status] = this.#getStatus();
    renderIfChanged(this.#status, status, () => status && h("p", { "data-kind": kind }, status));
    const nextId = this.#nextEmptyHand?.player;
    const label = nextId ? _("Next: {name}", { name: this.#getName(nextId) }) : _("Save the round");
    renderIfChanged(this.#advanceButton, label, () => h("span", { class: "name" }, label));
    this.#rowsByPlayerId.get(this.#selectedId)?.element.scrollIntoView({ block: "nearest" });
    if (this.#dialog.open) this.#previewer.scheduleRequest();
  }

  #renderWinnerSelect() {
    const { winner } = this.#entry;
    const ids = [...new Set([...this.#playerIds, winner])];
    renderIfChanged(this.#winnerSelect, ids, () =>
      ids.map((id) => {
        const label = _("{name} went out", { name: this.#getName(id) });
        return h("option", { value: id, selected: id === winner }, label);
      }),
    );
  }

  /** @param {HandInput[]} hands */
  #renderHands(hands) {
    const playerIds = hands.map(({ player }) => player);
    renderIfChanged(this.#handList, playerIds, () =>
      playerIds.map((id) => this.#getRow(id).element),
    );
    for (const hand of hands) {
      const isSelected = hand.player === this.#selectedId;
      this.#getRow(hand.player).render(
        hand,
        this.#mode,
        isSelected,
        this.#previewer.getPoints(hand),
      );
    }
  }

  /** @param {number} playerId */
  #getRow(playerId) {
    const row =
      this.#rowsByPlayerId.get(playerId) ??
      createHandRow(this.#session, this.#session.getPlayer(playerId), {
        onSelect: () => this.#selectHand(playerId),
        onTextInput: (text) => this.#editHand((hand) => ({ ...hand, text }), playerId),
        onEnter: () => this.#advance(),
      });
    this.#rowsByPlayerId.set(playerId, row);
    return row;
  }

  /** @param {boolean} hasHands */
  #renderKeypad(hasHands) {
    const { keys } = this.#session.keypad;
    this.#modePicker.hidden = this.#deleteButton.hidden = !hasHands;
    this.#keypad.hidden = !hasHands || this.#mode === "text";
    if (this.#keypad.hidden) return;
    const label = _("Cards or total of {name}", { name: this.#getName(this.#selectedId) });
    setAttributes(this.#keypad, { "aria-label": label });
    /** @param {string} card */
    const pressCard = (card) => {
      this.#editHand((hand) => appendCard(hand, card));
      announce(getCardLabel(this.#session, card));
    };
    /** @param {string} digit */
    const pressDigit = (digit) => {
      this.#editHand((hand) => appendDigit(hand, digit));
      announce(String(this.#getHand(this.#selectedId).points));
    };
    renderIfChanged(this.#keypad, [this.#mode, keys], () =>
      this.#mode === "cards" ? createCardKeys(keys, pressCard) : createDigitKeys(pressDigit),
    );
  }

  /** @returns {["warning" | "result", string | undefined]} The most important message. */
  #getStatus() {
    const { round, number } = this.#entry;
    const { result, inputError } = this.#previewer;
    const emptyHands = this.#countedHands.filter(isHandEmpty);
    if (this.#showsErrors && inputError) return ["warning", inputError];
    if (this.#hasTriedToSave && emptyHands.length) {
      const name = this.#getName(emptyHands[0].player);
      return ["warning", _("Enter the cards or the total of {name} first.", { name })];
    }
    if (result?.questions.length) return ["warning", result.questions.join(" ")];
    const storedRound = round === undefined && this.#session.update.rounds[number - 1];
    if (storedRound)
      return ["warning", _("Already entered: {result}", { result: storedRound.text })];
    return ["result", emptyHands.length ? undefined : result?.text];
  }
}
