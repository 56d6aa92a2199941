// The shell of the three rules pages: the tabs, and the settings that the URL holds.

import { createIcon } from "../art/icons.js";
import { showErrorPage } from "../home/home-page.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, h, setAttributes, setChildren } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { showToast } from "../lib/notifications.js";
import { awaitModule, setTitle, showScreen } from "../lib/page.js";
import { loadStylesheet } from "../lib/stylesheets.js";
import { fetchJson } from "../net/http.js";
import { formatRulesSummary } from "../rules/differences.js";
import { buildRulesUrl, parseLinkSettings } from "../rules/links.js";
import { RulesControl } from "../rules/rules-control.js";
import { createLatestRequester } from "./latest-request.js";
import { QuestionsView } from "./questions-view.js";
import { RefereeView } from "./referee-view.js";
import { SheetView } from "./sheet-view.js";

/** @import { RequestError } from "../net/http.js" */
/** @import { Texts } from "../net/protocol.js" */
/** @import { RulesDocument, TableSettings } from "../net/referee-protocol.js" */
/** @import { RulesPath } from "../rules/links.js" */
/** @typedef {{element: HTMLElement, render(rules: RulesDocument, summary: string): void}} View */

export async function showRulesPage() {
  const parameters = new URLSearchParams(location.search);
  const stylesheetPromise = awaitModule(loadStylesheet("/static/referee/referee.css"));
  try {
    const [rulesDocument, texts] = await Promise.all([
      fetchJson("/api/rules", { settings: parseLinkSettings(parameters) }),
      fetchJson("/api/texts"),
      stylesheetPromise,
    ]);
    new RulesPage(rulesDocument, texts, parameters.get("q") ?? "");
  } catch (error) {
    const { code, message } = /** @type {RequestError} */ (error);
    if (!code?.startsWith("bad_")) return showErrorPage(message);
    // The message of `bad_message` is for programmers. Here it concerns the link's format.
    const example = buildRulesUrl("/rules", { rules: ["stacking"], target: 500 });
    const reason = code === "bad_message" ? _("A valid link ends in {example}", { example }) : message;
    showErrorPage(
      _("The rules in this link cannot be read. {reason}", { reason }),
      h("a", { href: location.pathname, class: "button primary large" }, _("Official rules")),
    );
  }
}

class RulesPage {
  #document;
  /** The settings of `#document`, with the changes that the server has not yet confirmed. */
  #settings;
  #texts;
  #control;
  #questions;
  #tabs;
  #requestDocument = createLatestRequester("/api/rules");
  #heading = h("h1");
  #summary = h("span");
  #viewContainer = h("div");

  /** @param {RulesDocument} rulesDocument @param {Texts} texts @param {string} query */
  constructor(rulesDocument, texts, query) {
    this.#document = rulesDocument;
    this.#settings = rulesDocument.settings;
    this.#texts = texts;
    this.#control = new RulesControl(texts, (changes) => this.#changeSettings(changes));
    this.#questions = new QuestionsView(query, () => this.#updateUrl());
    this.#tabs = [
      this.#createTab("/rules", _("Questions"), this.#questions),
      this.#createTab("/rules/referee", _("Referee"), new RefereeView()),
      this.#createTab("/rules/sheet", _("Our rules"), new SheetView()),
    ];
    const homeAttributes = { href: "/", class: "icon-button", "aria-label": _("Front page") };
    const header = h(
      "header",
      {},
      h("a", homeAttributes, createIcon("back")),
      this.#heading,
      h("nav", {}, ...this.#tabs.map(({ link }) => link)),
      createButton([this.#summary, h("b", {}, _("Change"))], () => this.#openSettings(), {
        class: "settings-button",
      }),
    );
    showScreen(h("main", { class: "rules-page" }, header, this.#viewContainer));
    this.#render();
  }

  get #currentTab() {
    return this.#tabs.find(({ path }) => path === location.pathname) ?? this.#tabs[0];
  }

  /** @param {RulesPath} path @param {string} title @param {View} view */
  #createTab(path, title, view) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      history.replaceState(null, "", path);
      this.#render();
    };
    return { path, title, view, link: h("a", { onclick }, title) };
  }

  #render() {
    const { settings, rulebook } = this.#document;
    const { title, view } = this.#currentTab;
    setTitle(title);
    setChildren(this.#heading, title);
    const summary = formatRulesSummary(this.#texts, rulebook, settings.target);
    setChildren(this.#summary, summary);
    for (const tab of this.#tabs) {
      const href = buildRulesUrl(tab.path, settings);
      setAttributes(tab.link, { href, "aria-current": tab.view === view ? "page" : null });
    }
    this.#updateUrl();
    this.#renderControl();
    if (!view.element.isConnected) setChildren(this.#viewContainer, view.element);
    view.render(this.#document, summary);
  }

  #renderControl() {
    const { rulebook } = this.#document;
    this.#control.render({ settings: this.#settings, rulebook, isEditable: true });
  }

  #updateUrl() {
    const { path, view } = this.#currentTab;
    const { query } = this.#questions;
    const querySuffix = view === this.#questions && query && `&q=${encodeURIComponent(query)}`;
    const url = buildRulesUrl(path, this.#document.settings) + (querySuffix || "");
    history.replaceState(null, "", url);
  }

  #openSettings() {
    const doneButton = createButton(_("Done"), () => dialog.close(), { class: "button primary" });
    const dialog = openDialog(_("The rules at this table"), [this.#control.element, doneButton]);
  }

  /** @param {Partial<TableSettings>} changes */
  #changeSettings(changes) {
    this.#settings = { ...this.#settings, ...changes };
    this.#renderControl();
    /** @param {RulesDocument} rulesDocument */
    const applyDocument = (rulesDocument) => {
      this.#document = rulesDocument;
      this.#settings = rulesDocument.settings;
      this.#render();
    };
    const body = { settings: this.#settings, previous: this.#document.settings };
    this.#requestDocument(body, applyDocument, ({ message }) => {
      showToast(message);
      applyDocument(this.#document);
    });
  }
}
