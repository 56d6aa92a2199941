// Rebuilds full updates from a connection's `delta` messages. docs/protocol.md specifies them.

/** @import { Message, Update, Welcome } from "./protocol.js" */

/**
 * Returns a function to call with each parsed message of one socket, in order. It returns the
 * update that a delta stands for, and any other message unchanged.
 * @returns {(message: any) => Message}
 */
export function createDeltaDecoder() {
  /** @type {Welcome} */
  let welcome;
  /** @type {Update} */
  let update;
  return (message) => {
    if (message.type === "welcome") welcome = message;
    if (message.type === "update") update = message;
    else if (message.type === "delta") {
      const views = update.views.map((view, index) =>
        expandView(view, message.views[index], welcome),
      );
      update = applyPatch(update, { ...message, type: "update", views });
    } else return message;
    // The caller owns its copy, so nothing that it modifies can affect a later update.
    return structuredClone(update);
  };
}

/** @param {object} view @param {Record<string, any[]>} delta @param {Welcome} welcome */
function expandView(view, { events = [], hand, legal, ...patch }, { layouts = {}, texts }) {
  /** @param {any} row @param {string} layoutName */
  const expandRow = (row, layoutName = row[0]) =>
    Array.isArray(row)
      ? Object.fromEntries(row.map((value, index) => [layouts[layoutName][index], value]))
      : row;
  patch.events = events.map(([row, text, isStandIn]) => ({
    event: expandRow(row),
    text,
    ...(isStandIn && { stand_in: true }),
  }));
  if (legal) patch.legal = legal.map((row) => expandRow(row, "legal"));
  if (hand) {
    const [cards, reasons, indexes] = /** @type {[string[], (string | null)[], number[]]} */ (hand);
    patch.hand = cards.map((card, index) => ({
      card,
      why_not: reasons[indexes[index]]?.replace("{card}", texts.cards[card].label) ?? null,
    }));
  }
  return applyPatch(view, patch);
}

/** Returns the patched `value`, which is not modified. @param {any} value @param {any} patch */
function applyPatch(value, patch) {
  const isMerge = [value, patch].every((item) => item && typeof item === "object");
  if (!isMerge || Array.isArray(patch)) return patch;
  const { unset = [], ...changes } = patch;
  const result = Array.isArray(value) ? [...value] : { ...value };
  for (const key in changes) result[key] = applyPatch(value[key], changes[key]);
  for (const key of unset) delete result[key];
  return result;
}
