import { fetchJson } from "../net/http.js";

const REFRESH_INTERVAL_MS = 60_000;

/** Keeps the lobby code of a table or a score pad from expiring while it is displayed. */
export class LobbyCodeRefresher {
  #timerId = 0;
  /** Empty before the first response, and after a failed request. */
  code = "";

  /** @param {string} path The `path` of its connection. @param {() => void} onRefresh */
  constructor(path, onRefresh) {
    this.path = path;
    this.onRefresh = onRefresh;
  }

  /** Refreshes now, and then every `REFRESH_INTERVAL_MS`. */
  start() {
    this.stop();
    this.#timerId = setInterval(() => this.#refreshCode(), REFRESH_INTERVAL_MS);
    this.#refreshCode();
  }

  stop() {
    clearInterval(this.#timerId);
  }

  async #refreshCode() {
    const response = await fetchJson(`${this.path}/code`, {}).catch(() => null);
    this.code = response?.code ?? "";
    this.onRefresh();
  }
}
