import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { BOT_LEVELS, BOT_LEVEL_LABELS } from "./formatting.js";
import { _ } from "./gettext.js";

/** @import { BotLevel } from "../net/protocol.js" */
/** @import { Child } from "./dom.js" */

/**
 * `selectedValue` is appended if `values` lacks it. If it is undefined, nothing is selected.
 * @template T
 * @param {string} legend @param {T[]} values @param {T | undefined} selectedValue
 * @param {(value: T) => string} getLabel
 * @param {((value: T) => void) | null} onSelect Null disables the group.
 */
export function createRadioGroup(legend, values, selectedValue, getLabel, onSelect) {
  const isListed = selectedValue === undefined || values.includes(selectedValue);
  const radios = (isListed ? values : [...values, selectedValue]).map((value) => {
    const radio = h("input", {
      type: "radio",
      name: legend,
      checked: value === selectedValue,
      disabled: !onSelect,
      "data-key": `${legend} ${getLabel(value)}`,
      onchange: () => onSelect?.(value),
    });
    return h("label", {}, radio, getLabel(value));
  });
  const row = h("div", { class: "radio-group" }, radios);
  return h("fieldset", { class: "field" }, h("legend", {}, legend), row);
}

/** @param {BotLevel | undefined} selectedLevel @param {(level: BotLevel) => void} onSelect */
export function createBotLevelGroup(selectedLevel, onSelect) {
  const getLabel = (/** @type {BotLevel} */ level) => BOT_LEVEL_LABELS[level];
  return createRadioGroup(_("How strong"), BOT_LEVELS, selectedLevel, getLabel, onSelect);
}

/**
 * @param {string} label @param {boolean} isChecked
 * @param {((isChecked: boolean) => void) | null} onToggle
 */
export function createSwitch(label, isChecked, onToggle) {
  const checkbox = h("input", {
    type: "checkbox",
    role: "switch",
    checked: isChecked,
    disabled: !onToggle,
  });
  checkbox.dataset.key = label;
  checkbox.onchange = () => onToggle?.(checkbox.checked);
  return h("label", { class: "switch" }, label, checkbox);
}

/** @param {string} label @param {string} value */
export function createNameField(label, value) {
  const attributes = { type: "text", autocomplete: "nickname", dir: "auto", maxlength: 200 };
  const input = h("input", { ...attributes, value, autocapitalize: "words", spellcheck: "false" });
  return { input, field: h("label", { class: "field" }, label, input) };
}

/**
 * @param {{label: string, submitLabel: string}} texts @param {string} value
 * @param {(name: string) => Promise<unknown>} onSubmit
 */
export function createNameForm(texts, value, onSubmit) {
  const { input, field } = createNameField(texts.label, value);
  input.required = input.autofocus = true;
  let isSubmitting = false;
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSubmitting) return; // A second `join` request would seat a second player.
    isSubmitting = true;
    await onSubmit(input.value.trim());
    isSubmitting = false;
  };
  const submitButton = h("button", { class: "button primary large" }, texts.submitLabel);
  return h("form", { class: "name-form", onsubmit }, field, submitButton);
}

/**
 * @param {string} title @param {Child} message @param {string} value
 * @param {(name: string) => Promise<{type: string}>} onSubmit
 */
export function openNameDialog(title, message, value, onSubmit) {
  const form = createNameForm({ label: _("Name"), submitLabel: _("Done") }, value, async (name) => {
    if ((await onSubmit(name)).type === "ack") dialog.close();
  });
  const dialog = openDialog(
    title,
    [message && h("p", { class: "muted" }, message), form],
    "centered",
  );
}
