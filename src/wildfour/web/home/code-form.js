// The form that finds a table or a score pad by its lobby code, which the server validates.

import { h, setAttributes } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { fetchJson } from "../net/http.js";

/** @import { RequestError } from "../net/http.js" */

/** @param {string} submitLabel @param {(path: string) => void} onFound */
export function createCodeForm(submitLabel, onFound) {
  /** @param {string} message Empty if there is no error. */
  const setError = (message) => {
    errorLabel.textContent = message;
    setAttributes(input, { "aria-invalid": Boolean(message) });
  };
  const errorLabel = h("p", { id: "code-error", role: "alert" });
  const input = h("input", {
    type: "text",
    required: true,
    maxlength: 40,
    placeholder: _("Table code"),
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "aria-label": _("Table code"),
    "aria-describedby": errorLabel.id,
    oninput: () => setError(""),
  });
  // Stays true after success: this form is still shown until the table's first update arrives.
  let isSubmitting = false;
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    try {
      const { table: id, is_pad } = await fetchJson("/api/codes", { code: input.value });
      onFound(`/${is_pad ? "p" : "t"}/${id}`);
    } catch (error) {
      isSubmitting = false;
      setError(/** @type {RequestError} */ (error).message);
    }
  };
  const submitButton = h("button", { class: "button" }, submitLabel);
  return h("form", { class: "code-form", onsubmit }, input, submitButton, errorLabel);
}
