// The referee's form. It knows no rule: it sends the tapped cards, and shows the server's ruling.

import { createIcon } from "../art/icons.js";
import { createButton, findElement, h, renderIfChanged } from "../lib/dom.js";
import { createRadioGroup, createSwitch } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { createPlayedCardImage, formatPlayedCard, openCardPicker } from "./card-picker.js";
import { createLatestRequester } from "./latest-request.js";
import { RulingPanel } from "./ruling-panel.js";

/** @import { Dispute, RulesDocument, Situation } from "../net/referee-protocol.js" */
/** @import { CardField } from "./card-picker.js" */

const MAX_CARD_COUNT = 16;
const EMPTY_SLOT_LABEL = _("choose a card");
const TOPIC_LABELS = {
  play: _("May it be played?"),
  bluff: _("Was the +4 a bluff?"),
  draw: _("Who draws how many?"),
};
/** @type {Record<Situation, string>} */
const SITUATION_LABELS = {
  turn: _("In turn"),
  penalty: _("On a +2 or +4"),
  jump: _("Out of turn"),
  drawn: _("Just drawn"),
  after_draw: _("After drawing another"),
};
const CAUSE_LABELS = { penalty: _("For a +2 or +4"), catch: _("For not calling Uno") };

export class RefereeView {
  /** @type {RulesDocument["settings"] | undefined} */
  #settings;
  /** @type {{topic: string, situation: string, cause: string, isLast: boolean}} */
  #choices = { topic: "play", situation: "turn", cause: "penalty", isLast: false };
  #fields = {
    top: createField(_("Top card"), 1, true),
    card: createField(_("Card in question"), 1, false),
    under: createField(_("Card under the +4"), 1, true),
    pile: createField(_("Penalty cards, in the order played"), MAX_CARD_COUNT, true),
    hand: createField("", MAX_CARD_COUNT, false),
  };
  #requestRuling = createLatestRequester("/api/rules/ruling");
  #form = h("div", { class: "referee-form" });
  #panel = new RulingPanel();
  element = h("div", { class: "referee-view" }, this.#form, this.#panel.element);

  /** @param {RulesDocument} rulesDocument */
  render({ settings }) {
    this.#settings = settings;
    this.#update();
  }

  #update() {
    const { requiredFields, hasHand, canBeLast } = this.#getLayout();
    const { topic, isLast } = this.#choices;
    this.#fields.hand.label =
      topic === "bluff" ? _("Rest of the hand") : _("Other cards in the hand (optional)");
    renderIfChanged(this.#form, [this.#choices, this.#fields], () => [
      this.#createChoice("topic", _("What is the argument?"), TOPIC_LABELS),
      topic === "play" && this.#createChoice("situation", _("When?"), SITUATION_LABELS),
      topic === "draw" && this.#createChoice("cause", _("For what?"), CAUSE_LABELS),
      requiredFields.length > 0 &&
        h(
          "div",
          { class: "referee-table" },
          requiredFields.map((field) => this.#createFieldGroup(field)),
          hasHand && this.#createFieldGroup(this.#fields.hand),
          canBeLast &&
            createSwitch(_("It is the last card"), isLast, (isChecked) => {
              this.#choices.isLast = isChecked;
              this.#update();
            }),
        ),
    ]);
    const dispute = this.#buildDispute();
    if (dispute) this.#panel.markPending();
    else this.#panel.showPrompt();
    this.#requestRuling(
      dispute && { settings: this.#settings, dispute },
      (ruling) => this.#panel.showRuling(ruling),
      (error) => this.#panel.showError(error, () => this.#update()),
    );
  }

  /** Returns the controls that the current choices need. */
  #getLayout() {
    const { topic, situation, cause, isLast } = this.#choices;
    const { top, card, under, pile } = this.#fields;
    if (topic === "draw")
      return { requiredFields: cause === "catch" ? [] : [pile], hasHand: false, canBeLast: false };
    const canBeLast = topic === "bluff" || !["drawn", "after_draw"].includes(situation);
    const playFields = [situation === "penalty" ? pile : top, card];
    const requiredFields = topic === "bluff" ? [under] : playFields;
    return { requiredFields, hasHand: !(canBeLast && isLast), canBeLast };
  }

  /** Returns null while a card is missing. @returns {Dispute | null} */
  #buildDispute() {
    const { requiredFields, hasHand } = this.#getLayout();
    if (requiredFields.some(({ cards }) => !cards.length)) return null;
    const { topic, situation, cause } = this.#choices;
    const pile = requiredFields[0]?.cards;
    const hand = hasHand ? this.#fields.hand.cards.map(({ card }) => card) : [];
    if (topic === "draw") return cause === "catch" ? { type: "catch" } : { type: "penalty", pile };
    if (topic === "bluff")
      return hasHand && !hand.length ? null : { type: "bluff", top: pile[0], hand };
    return {
      type: "play",
      pile,
      card: this.#fields.card.cards[0].card,
      situation: /** @type {Situation} */ (situation),
      hand,
      is_last: !hasHand,
    };
  }

  /**
   * @param {"topic" | "situation" | "cause"} name @param {string} legend
   * @param {Record<string, string>} labels
   */
  #createChoice(name, legend, labels) {
    /** @param {string} value */
    const onSelect = (value) => {
      this.#choices[name] = value;
      const { top, pile } = this.#fields;
      if (!pile.cards.length) pile.cards = top.cards.filter(({ card }) => /D|W4/.test(card));
      this.#update();
    };
    const getLabel = (/** @type {string} */ value) => labels[value];
    const values = Object.keys(labels);
    const group = createRadioGroup(legend, values, this.#choices[name], getLabel, onSelect);
    group.dataset.choice = name;
    return group;
  }

  /** @param {CardField} field */
  #createFieldGroup(field) {
    const { label, cards, maxCount } = field;
    const updateAndFocus = () => {
      this.#update();
      const group = findElement(this.#form, `[aria-label="${CSS.escape(label)}"]`);
      findElement(group ?? this.#form, "button:last-child")?.focus({ preventScroll: true });
    };
    const pickCards = () => openCardPicker(field).addEventListener("close", updateAndFocus);
    const cardButtons = cards.map((card, index) => {
      const name = formatPlayedCard(card);
      const removeCard = () => {
        field.cards = cards.filter((_card, otherIndex) => otherIndex !== index);
        updateAndFocus();
      };
      const isSingle = maxCount === 1;
      return createButton(
        [createPlayedCardImage(card), !isSingle && createIcon("close")],
        isSingle ? pickCards : removeCard,
        {
          class: null,
          "aria-label": isSingle
            ? _("{title}: {rule}", { title: label, rule: name })
            : _("Remove {card}", { card: name }),
        },
      );
    });
    const addButton =
      cards.length < maxCount &&
      createButton(createIcon("plus"), pickCards, {
        class: "empty-slot",
        "aria-label": _("{title}: {rule}", { title: label, rule: EMPTY_SLOT_LABEL }),
      });
    return h(
      "div",
      { class: "card-field", role: "group", "aria-label": label, "data-single": maxCount === 1 },
      h("span", { "aria-hidden": true }, label),
      h("div", {}, cardButtons, addButton),
    );
  }
}

/**
 * @param {string} label @param {number} maxCount @param {boolean} asksColor
 * @returns {CardField}
 */
function createField(label, maxCount, asksColor) {
  return { label, cards: [], maxCount, asksColor };
}
