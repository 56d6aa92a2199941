// The control for a match's rules and target: presets, then the options in collapsible groups.
// It needs no table or connection. Its owner passes the state to `render`, and applies each change.

import { createHiddenText, h, renderIfChanged, setAttributes } from "../lib/dom.js";
import { createRadioGroup } from "../lib/forms.js";
import { _, ngettext } from "../lib/gettext.js";
import { createDifferenceList } from "./differences.js";
import { createEffectLabel, createOptionField } from "./option-field.js";
import { applyOptionValue, getOptionValue } from "./option-values.js";

/** @import { OptionText, Room, Rulebook, TableSettings, Texts } from "../net/protocol.js" */
/** @typedef {Pick<TableSettings, "rules" | "target">} RuleSettings */
/**
 * @typedef {object} RulesState
 * @property {RuleSettings} settings
 * @property {Pick<Rulebook, "preset" | "differences" | "targets" | "target_text">} rulebook The
 *   server's description of `settings`. It may lag them by a round trip.
 * @property {Room["conflict"]} [conflict]
 * @property {boolean} isEditable
 */

export class RulesControl {
  #texts;
  #onChange;
  /** @type {string[]} */
  #rules = [];
  #presets = h("div");
  #overview = h("div", { class: "rules-overview" });
  #target = h("div", { class: "target-field" });
  #groups;

  /** @param {Texts} texts @param {(changes: Partial<RuleSettings>) => void} onChange */
  constructor(texts, onChange) {
    this.#texts = texts;
    this.#onChange = onChange;
    // Created once, so that a group stays open across renders.
    this.#groups = texts.groups.map(({ title, options: names }) => {
      const summary = h("summary");
      const fields = names
        .flatMap((name) => texts.options.filter((option) => option.name === name))
        .map((option) => ({ option, element: h("li") }));
      const items = fields.map(({ element }) => element);
      const element = h("details", {}, summary, h("ul", { class: "option-list" }, items));
      return { title, summary, fields, element };
    });
    const groupElements = this.#groups.map(({ element }) => element);
    this.element = h(
      "div",
      { class: "rules-control" },
      this.#presets,
      this.#overview,
      h("div", { class: "option-groups" }, groupElements),
      this.#target,
    );
  }

  /** @param {RulesState} state */
  render(state) {
    this.#rules = state.settings.rules;
    this.#renderPresets(state);
    this.#renderTarget(state);
    for (const { title, summary, fields } of this.#groups) {
      for (const { option, element } of fields) this.#renderOption(option, element, state);
      const changedCount = fields.filter(({ element }) => "active" in element.dataset).length;
      const hasConflict = fields.some(({ option }) => option.name === state.conflict?.option);
      setAttributes(summary, { "data-conflict": hasConflict });
      renderIfChanged(summary, changedCount, () => [
        title,
        changedCount > 0 && h("b", { class: "count-badge", "aria-hidden": true }, changedCount),
        changedCount > 0 &&
          createHiddenText(ngettext("{count} change", "{count} changes", changedCount)),
      ]);
    }
  }

  /** @param {RulesState} state */
  #renderPresets({ rulebook, isEditable }) {
    const { presets } = this.#texts;
    const preset = presets.find(({ name }) => name === rulebook.preset);
    this.#presets.hidden = !isEditable;
    renderIfChanged(this.#presets, [preset?.name, this.#rules], () =>
      createRadioGroup(
        _("Start from"),
        presets,
        preset,
        ({ title }) => title,
        ({ rules, target }) => this.#onChange({ rules, target }),
      ),
    );
    setAttributes(this.#overview, { "data-editable": isEditable });
    renderIfChanged(this.#overview, [preset?.name, rulebook.differences, isEditable], () => {
      // An editor gets no list: its changing height would move the control that is being used.
      const differenceList = !isEditable && createDifferenceList(rulebook.differences);
      return [
        differenceList && h("h3", {}, _("Different from the official rules")),
        differenceList || h("p", {}, preset?.description ?? _("Your own mix of the rules below.")),
        preset?.length && createEffectLabel(preset.length.label),
      ];
    });
  }

  /** @param {RulesState} state */
  #renderTarget({ settings, rulebook: { targets, target_text }, isEditable }) {
    renderIfChanged(this.#target, [targets, target_text, settings.target, isEditable], () => [
      isEditable &&
        createRadioGroup(
          _("Play to"),
          targets,
          targets.find(({ target }) => target === settings.target),
          ({ title }) => title,
          ({ target }) => this.#onChange({ target }),
        ),
      h("p", { class: "muted" }, target_text),
    ]);
  }

  /** @param {OptionText} option @param {HTMLElement} element @param {RulesState} state */
  #renderOption(option, element, { rulebook, conflict, isEditable }) {
    const { options, lengths } = this.#texts;
    const value = getOptionValue(option, this.#rules);
    const difference = rulebook.differences?.find((item) => item.option === option.name);
    const fieldState = {
      value,
      description: difference?.description ?? option.description,
      conflictText: conflict?.option === option.name ? conflict.text : undefined,
    };
    /** @param {OptionText["default"]} newValue */
    const handleInput = (newValue) =>
      this.#onChange({ rules: applyOptionValue(options, this.#rules, option, newValue) });
    setAttributes(element, { "data-active": value !== option.default });
    renderIfChanged(element, [fieldState, isEditable], () =>
      createOptionField(option, fieldState, lengths, isEditable ? handleInput : null),
    );
  }
}
