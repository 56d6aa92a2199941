// The client's copy of one group's page, which polling keeps current.

import { RequestError } from "../net/http.js";
import { callGroup } from "./api.js";
import { loadCredentials, saveCredentials } from "./credentials.js";

/** @import { GroupMember, GroupPage, MatchPage } from "../net/group-protocol.js" */
/** @import { Method } from "../net/http.js" */
/** @typedef {"" | "table" | "pad"} Source The matches that count. Empty for all. */

const POLL_INTERVAL_MS = 5000;

/** @param {string} groupId @param {Source} source @returns {Promise<GroupPage>} */
export async function fetchGroupPage(groupId, source = "") {
  const now = new Date();
  const monthStart = new Date(now.getFullYear(), now.getMonth()).getTime() / 1000;
  const page = await callGroup(groupId, "GET", `?month_start=${monthStart}${formatFilter(source)}`);
  saveCredentials(groupId, { name: page.name });
  return page;
}

/** @param {Source} source */
function formatFilter(source) {
  return source && `&source=${source}`;
}

export class GroupStore {
  /** @type {Source} The filter of the next refresh. */
  selectedSource = "";
  /** @type {Source} The filter of `page`. */
  source = "";
  /** @type {RequestError | null} The error of the latest refresh. */
  error = null;
  #refreshCount = 0;
  #polling = new AbortController();

  /** @param {GroupPage} page @param {(previousPage: GroupPage) => void} onChange */
  constructor(page, onChange) {
    this.page = page;
    this.onChange = onChange;
  }

  get isMember() {
    return this.page.you.length > 0;
  }

  get isAdmin() {
    return this.page.members.some((member) => member.admin && this.isLocal(member));
  }

  get hasLinkKey() {
    return Boolean(loadCredentials(this.page.id).key);
  }

  /** @param {GroupMember} member */
  isLocal(member) {
    return this.page.you.includes(member.id);
  }

  /** @param {number | undefined} memberId */
  findMember(memberId) {
    return this.page.members.find(({ id }) => id === memberId);
  }

  /** @param {number} memberId The id of a current member. */
  getMember(memberId) {
    return /** @type {GroupMember} */ (this.findMember(memberId));
  }

  /** @param {Method} method @param {string} path @param {object} [body] */
  sendRequest(method, path, body) {
    return callGroup(this.page.id, method, path, body);
  }

  /**
   * Sends a request, then refreshes. A failure refreshes too, since a stale page may be its cause.
   * @param {Method} method @param {string} path @param {object} [body]
   */
  applyChange(method, path, body) {
    return this.sendRequest(method, path, body).finally(() => this.refresh());
  }

  /** @param {string} cursor The `next` of a `MatchPage`. @returns {Promise<MatchPage>} */
  fetchEarlierMatches(cursor) {
    const query = `before=${encodeURIComponent(cursor)}${formatFilter(this.source)}`;
    return this.sendRequest("GET", `/matches?${query}`);
  }

  /** Fetches the page. A response is discarded if a later refresh has started. */
  async refresh() {
    const refreshNumber = ++this.#refreshCount;
    const source = this.selectedSource;
    const result = await fetchGroupPage(this.page.id, source).catch((error) => {
      if (error instanceof RequestError) return error;
      throw error;
    });
    if (refreshNumber !== this.#refreshCount || this.#polling.signal.aborted) return;
    const previousPage = this.page;
    this.error = result instanceof RequestError ? result : null;
    if (!(result instanceof RequestError)) [this.page, this.source] = [result, source];
    this.onChange(previousPage);
  }

  /** Refreshes periodically while the tab is visible, until `stopPolling` is called. */
  async startPolling() {
    const { signal } = this.#polling;
    const refreshIfVisible = () => document.hidden || signal.aborted || this.refresh();
    document.addEventListener("visibilitychange", refreshIfVisible, { signal });
    while (!signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
      await refreshIfVisible();
    }
  }

  stopPolling() {
    this.#polling.abort();
  }
}
