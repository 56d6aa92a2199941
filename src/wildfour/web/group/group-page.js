// A group's page: loads it, lays out its panels, and renders them after each refresh.

import { createWordmark } from "../art/cards.js";
import { showErrorPage } from "../home/home-page.js";
import { createButton, h, renderIfChanged } from "../lib/dom.js";
import { isolateName } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";
import { announce, showToast } from "../lib/notifications.js";
import { awaitModule, setTitle, showScreen } from "../lib/page.js";
import { loadStylesheet } from "../lib/stylesheets.js";
import { RequestError } from "../net/http.js";
import { openAdminDialog } from "./admin-dialog.js";
import { callGroup, requestJson } from "./api.js";
import { saveCredentials } from "./credentials.js";
import { GroupStore, fetchGroupPage } from "./group-store.js";
import { createHeroPanel } from "./hero-panel.js";
import { createHistoryPanel } from "./history-panel.js";
import { createRequestsPanel, describeRequest } from "./join-requests.js";
import { createMembersPanel } from "./members-panel.js";
import { createStatisticsPanels } from "./statistics-panels.js";

/** @import { GroupPage } from "../net/group-protocol.js" */

/** @param {string} groupId @param {(path: string) => void} navigateTo */
export async function showGroupPage(groupId, navigateTo) {
  await awaitModule(loadStylesheet("/static/group/group.css"));
  let linkError;
  try {
    linkError = await redeemUrlFragment(groupId);
    showPanels(await fetchGroupPage(groupId), navigateTo);
    if (linkError?.code === "bad_link") showToast(linkError.message);
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    const isFinal = error.code === "no_such_group";
    const retryButton = createButton(_("Try again"), () => location.reload());
    showErrorPage((linkError ?? error).message, !isFinal && retryButton);
  }
}

/**
 * Stores the credentials that the URL's fragment grants, and removes the fragment. An invalid link
 * leaves the stored credentials unchanged, and its error is returned.
 * @param {string} groupId
 */
async function redeemUrlFragment(groupId) {
  const [, kind, key] = location.hash.match(/^#(key|member)=([\w-]+)/) ?? [];
  let linkError;
  try {
    if (kind === "member") {
      saveCredentials(groupId, await callGroup(groupId, "POST", "/move", { key }));
    } else if (kind === "key") {
      await requestJson({ key }, "GET", `/api/groups/${groupId}`);
      saveCredentials(groupId, { key });
    }
  } catch (error) {
    linkError = /** @type {RequestError} */ (error);
    if (!["bad_link", "no_such_group"].includes(linkError.code ?? "")) throw error;
  }
  history.replaceState(null, "", location.pathname);
  return linkError;
}

/** @param {GroupPage} firstPage @param {(path: string) => void} navigateTo */
function showPanels(firstPage, navigateTo) {
  const store = new GroupStore(firstPage, handleChange);
  const heroPanel = createHeroPanel(store, navigateTo);
  const requestsPanel = createRequestsPanel(store);
  const statisticsPanels = createStatisticsPanels(store);
  const historyPanel = createHistoryPanel(store);
  const membersPanel = createMembersPanel(store);
  const panels = [heroPanel, requestsPanel, statisticsPanels, historyPanel, membersPanel];
  const adminButton = createButton(_("Manage"), () => openAdminDialog(store));
  const errorNotice = h("div", { role: "status" });

  function render() {
    setTitle(store.page.name);
    adminButton.hidden = !store.isAdmin;
    const message = store.error?.message;
    renderIfChanged(
      errorNotice,
      message,
      () => message && h("p", { class: "offline-notice" }, message),
    );
    for (const panel of panels) panel.render();
  }

  /** @param {GroupPage} previousPage */
  function handleChange(previousPage) {
    if (store.error?.code === "no_such_group") {
      store.stopPolling();
      showErrorPage(store.error.message);
    } else {
      render();
      announceChanges(store, previousPage);
    }
  }

  const homeLink = h("a", { href: "/" }, createWordmark());
  const main = h(
    "main",
    {},
    heroPanel.element,
    requestsPanel.element,
    statisticsPanels.element,
    h("div", { class: "group-column" }, historyPanel.element, membersPanel.element),
  );
  const header = h("header", { class: "page-header" }, homeLink, adminButton);
  render();
  showScreen(h("div", { class: "group-page" }, header, main, errorNotice));
  store.startPolling();
}

/** @param {GroupStore} store @param {GroupPage} previousPage */
function announceChanges(store, previousPage) {
  const { name, requests = [], your_request } = store.page;
  if (store.isMember && !previousPage.you.length)
    showToast(_("Welcome to {group}!", { group: isolateName(name) }));
  if (your_request?.refused && !previousPage.your_request?.refused)
    announce(_("Your request was declined."));
  const previousIds = previousPage.requests?.map(({ id }) => id) ?? [];
  announce(...requests.filter(({ id }) => !previousIds.includes(id)).map(describeRequest));
}
