// Selects the page for the URL, and loads its modules.

import { showErrorPage, showHomePage } from "./home/home-page.js";
import { ignoreDoubleTaps } from "./lib/double-tap.js";
import { _, language } from "./lib/gettext.js";
import { attachNotifications } from "./lib/notifications.js";
import { awaitModule } from "./lib/page.js";

/** @type {Record<string, (id: string) => Promise<unknown>>} `*` stands for the id in the path. */
const ROUTES = {
  "/": () => {
    showHomePage(navigateTo);
    return awaitModule(import("./room/table-controller.js")); // A preload.
  },
  "/t/*": async (id) =>
    new (await awaitModule(import("./room/table-controller.js"))).TableController(id),
  "/t/*/tv": async (id) =>
    (await awaitModule(import("./display/display-controller.js"))).showDisplay(id),
  "/p/*": async (id) => (await awaitModule(import("./pad/pad-page.js"))).showPadPage(id),
  "/p/*/tv": async (id) => (await awaitModule(import("./pad/pad-display.js"))).showPadDisplay(id),
  "/tv": async () => (await awaitModule(import("./display/code-page.js"))).showCodePage(navigateTo),
  "/r/*": async (id) => (await awaitModule(import("./replay/replay-page.js"))).showReplayPage(id),
  "/g/*": async (id) =>
    (await awaitModule(import("./group/group-page.js"))).showGroupPage(id, navigateTo),
  "/learn": async () => (await awaitModule(import("./tutorial/tutorial-page.js"))).showTutorial(),
  "/rules(?:/referee|/sheet)?": async () =>
    (await awaitModule(import("./referee/rules-page.js"))).showRulesPage(),
};

function routeLocation() {
  for (const [pattern, showPage] of Object.entries(ROUTES)) {
    const match = location.pathname.match(`^${pattern.replace("*", "([^/]+)")}$`);
    if (match) return showPage(match[1]);
  }
  showErrorPage(_("There is no such page."));
}

/**
 * Keeps the document, because a new one may not play audio before a user gesture.
 * @param {string} path
 */
function navigateTo(path) {
  history.pushState(null, "", path);
  routeLocation();
}

addEventListener("popstate", () => location.reload());
document.documentElement.lang = language;
ignoreDoubleTaps();
attachNotifications();
routeLocation();
