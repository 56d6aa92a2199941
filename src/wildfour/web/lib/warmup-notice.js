// The progress of a server's first start, during which bots and hints may have to wait.

import { fetchJson } from "../net/http.js";
import { h } from "./dom.js";
import { _ } from "./gettext.js";

const POLL_INTERVAL_MS = 300;

/** Shows a progress bar until the server has compiled everything, or stops answering. */
export async function showWarmupNotice() {
  const progressBar = h("progress", {});
  const label = h("label", {}, _("Getting the bots ready…"), progressBar);
  const notice = h("p", { class: "warmup-notice", role: "status" }, label);
  for (;;) {
    const progress = await fetchJson("/api/warmup").catch(() => null);
    if (!progress || progress.completed === progress.total) break;
    Object.assign(progressBar, { max: progress.total, value: progress.completed });
    if (!notice.isConnected) document.body.append(notice);
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  }
  notice.remove();
}
