// JSON values in `localStorage`. If it is blocked or full, preferences last until the page closes.

/** @import { BotLevel } from "../net/protocol.js" */

const KEY_PREFIX = "wildfour.1.";

/** @template T @param {string} key @param {T} defaultValue @returns {T} */
export function loadItem(key, defaultValue) {
  try {
    return JSON.parse(localStorage.getItem(KEY_PREFIX + key) ?? "null") ?? defaultValue;
  } catch {
    return defaultValue;
  }
}

/** @param {string} key @param {unknown} value Null deletes the item. */
export function saveItem(key, value) {
  try {
    if (value === null) localStorage.removeItem(KEY_PREFIX + key);
    else localStorage.setItem(KEY_PREFIX + key, JSON.stringify(value));
  } catch (error) {
    console.warn(`Cannot write the localStorage key ${key}`, error);
  }
}

/** Returns the stored keys that start with `prefix`, without it. @param {string} prefix */
export function listKeys(prefix) {
  const fullPrefix = KEY_PREFIX + prefix;
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(fullPrefix))
      .map((key) => key.slice(fullPrefix.length));
  } catch {
    return [];
  }
}

const DEFAULT_PREFERENCES = {
  name: "",
  sound: true,
  vibration: true,
  shortcuts: true,
  level: /** @type {BotLevel} */ ("medium"),
  bots: 3,
  /** Replaces `level` while the bots' levels differ. */
  mixedLevels: /** @type {BotLevel[] | null} */ (null),
  /** The settings last chosen as a host, with a label for the home page, which has no `Texts`. */
  lastRules: /** @type {{rules: string[], target: number | null, label: string} | null} */ (null),
  hasPlayedMultiple: false,
};

export const preferences = { ...DEFAULT_PREFERENCES, ...loadItem("preferences", {}) };

/** @param {Partial<typeof DEFAULT_PREFERENCES>} changes */
export function savePreferences(changes) {
  saveItem("preferences", Object.assign(preferences, changes));
}
