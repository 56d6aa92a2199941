// Reads and edits `settings.rules`: the non-default options, as "name" or "name=value".

/** @import { OptionText } from "../net/protocol.js" */
/** @typedef {OptionText["default"]} OptionValue */

/** @param {OptionText} option @param {string[]} rules @returns {OptionValue} */
export function getOptionValue(option, rules) {
  const [name, value] =
    rules.map((rule) => rule.split("=")).find(([key]) => key === option.name) ?? [];
  if (!name) return option.default;
  return { switch: true, integer: Number(value), choice: value }[option.type];
}

/**
 * Returns the item of `rules` for a non-default `value`.
 * @param {OptionText} option @param {OptionValue} value
 */
export function formatRule({ name, type }, value) {
  return type === "switch" ? name : `${name}=${value}`;
}

/**
 * Returns `rules` with `option` set to `value`. A non-default value enables the switch that it
 * needs, and the default resets the options that need this one.
 * @param {OptionText[]} options @param {string[]} rules @param {OptionText} option
 * @param {OptionValue} value @returns {string[]}
 */
export function applyOptionValue(options, rules, option, value) {
  const otherRules = rules.filter((rule) => rule.split("=")[0] !== option.name);
  if (value === option.default) {
    return options
      .filter(({ needs }) => needs === option.name)
      .reduce(
        (result, dependent) => applyOptionValue(options, result, dependent, dependent.default),
        otherRules,
      );
  }
  const newRules = [...otherRules, formatRule(option, value)];
  const requiredSwitch = options.find(({ name }) => name === option.needs);
  return requiredSwitch ? applyOptionValue(options, newRules, requiredSwitch, true) : newRules;
}
