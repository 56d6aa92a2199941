// The page at /tv, where a television finds a table by its lobby code.

import { createCodeForm } from "../home/code-form.js";
import { showLandingLayout } from "../home/home-page.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { awaitModule, setTitle } from "../lib/page.js";
import { loadStylesheet } from "../lib/stylesheets.js";

/** @param {(path: string) => void} navigateTo */
export async function showCodePage(navigateTo) {
  await awaitModule(loadStylesheet("/static/display/display.css"));
  setTitle(_("Television"));
  const form = createCodeForm(_("Show the table"), (path) => navigateTo(`${path}/tv`));
  const instructions = _("Start a table on a phone, then type the code from its lobby here.");
  showLandingLayout(h("p", { class: "intro" }, instructions), form).classList.add("display-setup");
  form.querySelector("input")?.focus();
}
