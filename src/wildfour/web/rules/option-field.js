// The control of one rule option, with its description, its default and its measured effect.

import { createIcon } from "../art/icons.js";
import { createButton, h } from "../lib/dom.js";
import { createRadioGroup, createSwitch } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { formatRule } from "./option-values.js";

/** @import { OptionText, Texts } from "../net/protocol.js" */
/** @import { OptionValue } from "./option-values.js" */
/** @typedef {((value: OptionValue) => void) | null} InputHandler Null disables the control. */

/**
 * @param {OptionText} option
 * @param {{value: OptionValue, description: string, conflictText?: string}} state
 * @param {Texts["lengths"]} lengths @param {InputHandler} onInput
 */
export function createOptionField(option, { value, description, conflictText }, lengths, onInput) {
  const effect = describeEffect(option, value, lengths);
  return [
    createOptionInput(option, value, onInput),
    conflictText && h("p", { class: "warning" }, conflictText),
    h("p", {}, description),
    h("p", { class: "muted" }, option.default_summary),
    effect && createEffectLabel(effect),
  ];
}

/** @param {string} text */
export function createEffectLabel(text) {
  return h("p", { class: "option-effect" }, createIcon("chart"), text);
}

/**
 * Returns the measured effect of `value` on a game's length. At the default, returns only the
 * labels of the alternatives: the switch turned on, the other choices, or an integer's bounds.
 * @param {OptionText} option @param {OptionValue} value @param {Texts["lengths"]} lengths
 */
function describeEffect(option, value, lengths) {
  const effect = lengths?.[formatRule(option, value)];
  if (value !== option.default) return effect && `${effect.label} · ${effect.text}`;
  if (option.type === "switch") return effect?.label;
  const alternatives =
    option.choices ??
    [option.minimum, option.maximum].map((bound) => ({ value: `${bound}`, title: `${bound}` }));
  return alternatives
    .flatMap(({ value, title }) => {
      const length = lengths?.[formatRule(option, value)];
      return length ? _("{title}: {rule}", { title, rule: length.label }) : [];
    })
    .join(" · ");
}

/** @param {OptionText} option @param {OptionValue} value @param {InputHandler} onInput */
function createOptionInput(option, value, onInput) {
  switch (option.type) {
    case "switch":
      return createSwitch(option.title, Boolean(value), onInput);
    case "integer":
      return createStepper(option, Number(value), onInput);
    case "choice": {
      const titles = new Map(option.choices?.map(({ value, title }) => [value, title]));
      const getLabel = (/** @type {string} */ choice) => titles.get(choice) ?? choice;
      return createRadioGroup(option.title, [...titles.keys()], `${value}`, getLabel, onInput);
    }
  }
}

/** @param {OptionText} option @param {number} value @param {InputHandler} onInput */
function createStepper({ title, minimum, maximum }, value, onInput) {
  const input = h("input", {
    type: "number",
    min: minimum,
    max: maximum,
    value,
    required: true,
    disabled: !onInput,
    "aria-label": title,
    "data-key": "value",
  });
  input.onchange = () => input.reportValidity() && onInput?.(input.valueAsNumber);
  /** @param {"minus" | "plus"} iconName @param {string} label @param {number} increment */
  const createStepButton = (iconName, label, increment) => {
    // `aria-disabled`, because `disabled` would drop the focus at a bound.
    const isAtBound = value === (increment < 0 ? minimum : maximum);
    return createButton(createIcon(iconName), () => isAtBound || onInput?.(value + increment), {
      class: "icon-button",
      hidden: !onInput,
      "aria-disabled": isAtBound,
      "aria-label": _("{title}: {rule}", { title, rule: label }),
      "data-key": iconName,
    });
  };
  return h(
    "div",
    { class: "stepper" },
    h("span", { "aria-hidden": true }, title),
    createStepButton("minus", _("one fewer"), -1),
    input,
    createStepButton("plus", _("one more"), 1),
  );
}
