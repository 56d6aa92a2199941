// The page that a shared replay link opens.

import { createWordmark } from "../art/cards.js";
import { showErrorPage } from "../home/home-page.js";
import { h } from "../lib/dom.js";
import { setTitle, showScreen } from "../lib/page.js";
import { fetchJson } from "../net/http.js";
import { ReplayPlayer } from "./replay-player.js";

/** @param {string} replayId */
export async function showReplayPage(replayId) {
  const replay = await fetchJson(`/r/${replayId}/frames.json`).catch((error) =>
    showErrorPage(error.message),
  );
  if (!replay) return;
  const player = new ReplayPlayer(replayId, replay, location.origin);
  const header = h(
    "header",
    { class: "page-header" },
    h("a", { href: "/" }, createWordmark()),
    h("h1", {}, player.title),
  );
  setTitle(player.title);
  showScreen(h("div", { class: "replay" }, header, h("main", {}, player.panels), player.controls));
  addEventListener("keydown", (event) => player.handleKey(event));
}
