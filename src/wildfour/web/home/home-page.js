// The home page, and the landing layout that it shares with the join and error pages.

import { createCardImage, createWordmark } from "../art/cards.js";
import { createIcon } from "../art/icons.js";
import { createButton, h } from "../lib/dom.js";
import { createNameField } from "../lib/forms.js";
import { _ } from "../lib/gettext.js";
import { showToast } from "../lib/notifications.js";
import { awaitModule, showScreen } from "../lib/page.js";
import { listKeys, loadItem, preferences, savePreferences } from "../lib/storage.js";
import { loadBookmarks } from "../net/bookmarks.js";
import { saveToken } from "../net/connection.js";
import { fetchJson } from "../net/http.js";
import { createBotSetup, getOpponents } from "./bot-setup.js";
import { createCodeForm } from "./code-form.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { RequestError } from "../net/http.js" */
/** @import { NewTable } from "../net/protocol.js" */

const HERO_CARDS = ["R7", "YR", "GD", "BS", "W4"];

/** @param {(path: string) => void} navigateTo */
export async function showHomePage(navigateTo) {
  const { input, field } = createNameField(_("Your name (optional)"), preferences.name);
  // Stays true after success: this screen is still shown until the table's first update arrives.
  let isCreating = false;

  /** @param {NewTable} fields */
  async function createTable(fields) {
    if (isCreating) return;
    isCreating = true;
    savePreferences({ name: input.value.trim() });
    // A preload: `TableController` imports it too, and reports a failure.
    if (!fields.start) import("../lobby/lobby-screen.js").catch(() => {});
    try {
      const name = preferences.name || undefined; // The server localizes the default name.
      const { table: tableId, token } = await fetchJson("/api/tables", { name, ...fields });
      saveToken(tableId, token);
      navigateTo(`/t/${tableId}`);
    } catch (error) {
      const { code, message } = /** @type {RequestError} */ (error);
      isCreating = false;
      // The rules do not suit the number of bots. The lobby names the conflict, and can resolve it.
      if (code === "cannot_start" && fields.start) await createTable({ ...fields, start: false });
      else showToast(message);
    }
  }
  /** @param {boolean} start */
  const createBotTable = (start) => {
    const { lastRules } = preferences;
    const settings = lastRules && { rules: lastRules.rules, target: lastRules.target, timer: null };
    createTable({ bots: getOpponents(), settings: settings ?? undefined, start });
  };

  async function startPad() {
    if (isCreating) return;
    isCreating = true;
    savePreferences({ name: input.value.trim() });
    const { createPad } = await awaitModule(import("../pad/api.js"));
    try {
      navigateTo(`/p/${await createPad({ names: preferences.name ? [preferences.name] : [] })}`);
    } catch (error) {
      isCreating = false;
      showToast(/** @type {RequestError} */ (error).message);
    }
  }

  const bookmarks = loadBookmarks();
  const [tableListModule, groupListModule] = await awaitModule(
    Promise.all([
      bookmarks.length ? import("./table-list.js") : null,
      listKeys("group.").length ? import("../group/group-list.js") : null,
    ]),
  );
  const openGroupDialog = async () =>
    (await awaitModule(import("../group/create-dialog.js"))).openCreateGroupDialog(navigateTo);
  showLandingLayout(
    h("p", { class: "intro" }, _("Uno by the real rules, with the people you like.")),
    field,
    createButton([createIcon("people"), _("Play with friends")], () => createTable({}), {
      class: "button primary large",
    }),
    createButton([createIcon("bot"), _("Play against bots")], () => createBotTable(true), {
      class: "button large",
    }),
    createBotSetup(() => createBotTable(false)),
    createButton([createIcon("cards"), _("Play with real cards")], startPad, {
      class: "button large",
    }),
    groupListModule?.createGroupList(),
    tableListModule?.createTableList(bookmarks),
    createCodeForm(_("Join"), navigateTo),
    h(
      "nav",
      {},
      createTutorialLink(),
      h("a", { href: "/rules" }, _("Rules")),
      createButton(_("Start a group"), openGroupDialog, { class: null }),
    ),
  );
}

/** Is prominent until this browser has finished the guided round or opened a table. */
function createTutorialLink() {
  if (loadItem("learned", false) || listKeys("token.").length)
    return h("a", { href: "/learn" }, _("Learn to play"));
  const label = [createIcon("hint"), _("New here? Learn in a minute")];
  return h("a", { href: "/learn", class: "button" }, label);
}

/** @param {string} message @param {Child} [recoveryButton] */
export function showErrorPage(message, recoveryButton) {
  const homeLink = h("a", { href: "/", class: "button large" }, _("Front page"));
  showLandingLayout(h("p", { class: "intro", role: "alert" }, message), recoveryButton, homeLink);
}

/** @param {Child[]} content */
export function showLandingLayout(...content) {
  const heroCards = HERO_CARDS.map((card, index) =>
    h("span", { "--fan-offset": index - 2 }, createCardImage(card)),
  );
  const screen = h(
    "main",
    { class: "landing" },
    h(
      "div",
      { class: "hero" },
      h("div", { class: "hero-fan" }, heroCards),
      h("h1", {}, createWordmark()),
    ),
    h("div", { class: "landing-body" }, content),
    h(
      "p",
      { class: "disclaimer" },
      _("UNO is a trademark of Mattel. Wildfour is not affiliated with or endorsed by Mattel."),
    ),
  );
  showScreen(screen);
  return screen;
}
