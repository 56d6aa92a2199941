// Sends a host's changes of settings, one request at a time.

/** @import { TableSettings } from "../net/protocol.js" */

/**
 * Each request is built on the server's latest settings, because the server may adjust them: it
 * converts the target when the scoring changes.
 */
export class SettingsQueue {
  /** @type {Partial<TableSettings> | null} */
  #sentChanges = null;
  /** @type {Partial<TableSettings> | null} */
  #queuedChanges = null;

  /**
   * @param {() => TableSettings} getServerSettings
   * @param {(settings: TableSettings, changes: Partial<TableSettings>) => unknown} sendSettings
   *   Its result is awaited before the next call.
   * @param {() => void} onChange
   */
  constructor(getServerSettings, sendSettings, onChange) {
    this.getServerSettings = getServerSettings;
    this.sendSettings = sendSettings;
    this.onChange = onChange;
  }

  /** The server's settings, with the unacknowledged changes applied. */
  get settings() {
    return { ...this.getServerSettings(), ...this.#sentChanges, ...this.#queuedChanges };
  }

  /** @param {Partial<TableSettings>} changes */
  async submitChanges(changes) {
    this.#queuedChanges = { ...this.#queuedChanges, ...changes };
    this.onChange();
    if (this.#sentChanges) return;
    while (this.#queuedChanges) {
      this.#sentChanges = this.#queuedChanges;
      this.#queuedChanges = null;
      await this.sendSettings(this.settings, this.#sentChanges);
      this.#sentChanges = null;
      this.onChange();
    }
  }
}
