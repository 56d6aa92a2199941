import { loadItem, saveItem } from "./storage.js";

/**
 * A map in local storage that evicts its oldest entries. With storage blocked, it lasts as long as
 * the page.
 * @template Value
 */
export class StoredMap {
  /** @type {[string, Value][]} */
  #entries = [];

  /** @param {string} storageKey @param {number} capacity The maximum number of entries. */
  constructor(storageKey, capacity) {
    this.storageKey = storageKey;
    this.capacity = capacity;
  }

  /** @param {string} key */
  get(key) {
    return this.#loadEntries().get(key);
  }

  /** @param {string} key @param {Value} value */
  set(key, value) {
    this.#entries = [...this.#loadEntries().set(key, value)].slice(-this.capacity);
    saveItem(this.storageKey, this.#entries);
  }

  /** Reads storage on every call, because another tab may have written to it. */
  #loadEntries() {
    /** @type {[string, Value][]} */
    const storedEntries = loadItem(this.storageKey, []);
    return new Map([...this.#entries, ...storedEntries]);
  }
}
