// Language selection and the gettext functions. See docs/languages.md.

import { codes } from "../languages/index.js";

/** @typedef {Record<string, string | number>} Placeholders */

/** The first of `navigator.languages` that has a catalogue. */
export const language =
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => codes.includes(code)) ?? "en";

/** @type {{ plural: (count: number) => number, messages: Record<string, string[]> }} */
let catalogue = { plural: () => 0, messages: {} };

/** Must finish before any text is translated. */
export async function loadCatalogue() {
  if (language !== "en") catalogue = await import(`../languages/${language}.js`);
}

/** @param {string} template @param {Placeholders} values */
const interpolate = (template, values) =>
  template.replace(/\{(\w+)\}/g, (_match, name) => `${values[name]}`);

/** @type {(message: string, values?: Placeholders) => string} */
export const _ = (message, values = {}) =>
  interpolate(catalogue.messages[message]?.[0] ?? message, values);

/**
 * @type {(singular: string, pluralForm: string, count: number, values?: Placeholders) => string}
 */
export const ngettext = (singular, pluralForm, count, values = {}) =>
  interpolate(
    catalogue.messages[singular]?.[catalogue.plural(count)] ??
      (count === 1 ? singular : pluralForm),
    { ...values, count },
  );

/** @type {(context: string, message: string, values?: Placeholders) => string} */
export const pgettext = (context, message, values = {}) =>
  interpolate(catalogue.messages[`${context}\x04${message}`]?.[0] ?? message, values);
