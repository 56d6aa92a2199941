// The questions and the rulebook, and their search, which runs on the server.

import { createButton, h, renderIfChanged, setChildren } from "../lib/dom.js";
import { _, ngettext } from "../lib/gettext.js";
import { createLatestRequester } from "./latest-request.js";
import { createCardFan, createParagraphList, createParagraphSections } from "./paragraphs.js";

/** @import { Question, RulesDocument, SearchResult } from "../net/referee-protocol.js" */

const MAX_QUERY_LENGTH = 200;
const DEBOUNCE_MS = 200;
const OPEN_RESULT_COUNT = 3;
const EXAMPLE_QUERIES = ["+4", _("first card"), _("end on a wild"), _("too late to catch")];

export class QuestionsView {
  /** @type {RulesDocument | undefined} */
  #document;
  #onSearch;
  #debounceTimer = 0;
  #requestSearch = createLatestRequester("/api/rules/search");
  #input = h("input", {
    type: "search",
    maxlength: MAX_QUERY_LENGTH,
    placeholder: _("Search the rules"),
    "aria-label": _("Search the rules"),
    autocomplete: "off",
    oninput: () => {
      clearTimeout(this.#debounceTimer);
      this.#debounceTimer = setTimeout(() => this.#search(), DEBOUNCE_MS);
    },
  });
  #status = h("p", { class: "muted", role: "status" });
  #results = h("div", { class: "question-results" });

  /** @param {string} query @param {() => void} onSearch */
  constructor(query, onSearch) {
    this.#input.value = query.slice(0, MAX_QUERY_LENGTH);
    this.#onSearch = onSearch;
    /** @param {string} example */
    const searchExample = (example) => {
      this.#input.value = example;
      this.#search();
    };
    const examples = EXAMPLE_QUERIES.map((example) =>
      createButton(example, () => searchExample(example), { class: "chip" }),
    );
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#search();
    };
    this.element = h(
      "div",
      { class: "questions-view" },
      h("form", { role: "search", onsubmit }, this.#input, h("div", { class: "chips" }, examples)),
      this.#status,
      this.#results,
    );
  }

  get query() {
    return this.#input.value.trim();
  }

  /** @param {RulesDocument} rulesDocument */
  render(rulesDocument) {
    this.#document = rulesDocument;
    this.#search();
  }

  #search() {
    clearTimeout(this.#debounceTimer);
    if (!this.#document) return;
    this.#onSearch();
    const { settings, question_sections, paragraph_sections } = this.#document;
    this.#requestSearch(
      this.query ? { settings, query: this.query } : null,
      (result) => this.#showResult(result),
      ({ message }) => this.#showResult({ questions: [], paragraphs: [] }, message),
    );
    if (this.query) return;
    setChildren(this.#status);
    renderIfChanged(this.#results, settings, () => [
      ...question_sections.map(({ heading, questions }) =>
        h("section", {}, h("h2", {}, heading), createQuestions(questions, 0)),
      ),
      createRulebookPanel(createParagraphSections(paragraph_sections, "h3")),
    ]);
  }

  /** @param {SearchResult} result @param {string} [errorMessage] */
  #showResult({ questions, paragraphs }, errorMessage) {
    const count = questions.length + paragraphs.length;
    const status = count
      ? ngettext("{count} answer", "{count} answers", count)
      : _("Nothing matches. Try other words, such as “+4” or “first card”.");
    setChildren(this.#status, errorMessage ?? status);
    renderIfChanged(this.#results, [questions, paragraphs], () => [
      h("section", {}, createQuestions(questions, OPEN_RESULT_COUNT)),
      paragraphs.length > 0 && createRulebookPanel([createParagraphList(paragraphs, true)]),
    ]);
  }
}

/** @param {Question[]} questions @param {number} openCount */
function createQuestions(questions, openCount) {
  return questions.map((question, index) => createQuestion(question, index < openCount));
}

/** @param {Question} question @param {boolean} isOpen */
function createQuestion({ title, cards, verdict, answer }, isOpen) {
  const verdictLabel =
    verdict !== null &&
    h("b", { class: "short-answer", "data-answer": `${verdict}` }, verdict ? _("Yes") : _("No"));
  return h(
    "details",
    { class: "question", open: isOpen },
    h("summary", {}, createCardFan(cards), h("span", {}, title), " ", verdictLabel),
    createParagraphList(answer, false),
  );
}

/** @param {HTMLElement[]} content */
function createRulebookPanel(content) {
  return h("section", { class: "panel rulebook" }, h("h2", {}, _("In the rulebook")), content);
}
