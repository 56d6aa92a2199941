// The URLs of the rules pages. The query holds the settings, so a link needs no storage.

/** @import { TableSettings } from "../net/protocol.js" */
/** @typedef {Pick<TableSettings, "rules"> & Partial<Pick<TableSettings, "target">>} LinkSettings */
/** @typedef {"/rules" | "/rules/referee" | "/rules/sheet"} RulesPath */

const SINGLE_ROUND_TARGET = "none";

/** @param {RulesPath} path @param {LinkSettings} settings */
export function buildRulesUrl(path, { rules, target }) {
  const parameters = [
    rules.length && `rules=${rules.join(",")}`,
    target !== undefined && `target=${target ?? SINGLE_ROUND_TARGET}`,
  ].filter(Boolean);
  return parameters.length ? `${path}?${parameters.join("&")}` : path;
}

/**
 * Returns the settings in a URL's query, for the server to validate. An absent `target` is
 * undefined, and one that is not a number stays a string.
 * @param {URLSearchParams} parameters
 */
export function parseLinkSettings(parameters) {
  const rules = (parameters.get("rules") ?? "").split(/[,\s]+/).filter(Boolean);
  const target = parameters.get("target")?.trim().toLowerCase() || undefined;
  return { rules, target: target === SINGLE_ROUND_TARGET ? null : Number(target) || target };
}
