// The shuffle check: stores the hash announced before each deal, and verifies the revealed secret.

import { createIcon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/gettext.js";
import { computeSha256 } from "../lib/sha256.js";
import { StoredMap } from "../lib/stored-map.js";

/** @import { Update } from "../net/protocol.js" */
/** @typedef {"verified" | "mismatch" | "unwitnessed" | "pending"} Verdict */

/** @type {StoredMap<string>} From a round's `hash` to the `next_hash` received before its deal. */
const commitments = new StoredMap("commitments", 200);
let previousNextHash = "";

/** @type {Record<Verdict, string>} */
const VERDICT_TEXTS = {
  verified: _("Yes. The secret matches the hash that this browser saw before the deal."),
  mismatch: _("No. The server did not keep to the hash that it showed."),
  unwitnessed: _(
    "This browser did not see the hash before the deal, so it cannot tell. Someone who was at the table can.",
  ),
  pending: _("This browser has kept the hash, and will check it when the round ends."),
};

/** Stores `room.next_hash`. Call it with every update. @param {Update} update */
export function recordCommitment({ room, game, catch_up }) {
  const isNewHash = room.next_hash !== previousNextHash;
  // Within one connection, `next_hash` changes only at the deal that must use its previous value.
  if (isNewHash && !catch_up && game?.hash) commitments.set(game.hash, previousNextHash);
  if (isNewHash && room.next_hash !== game?.hash) commitments.set(room.next_hash, room.next_hash);
  previousNextHash = room.next_hash;
}

/**
 * Returns the shuffle check's disclosure element. Each parameter is null until it is known.
 * @param {string | null} hash @param {string | null} secret @param {string | null} nextHash
 */
export function createShuffleCheck(hash, secret, nextHash) {
  const expectedHash = (hash && commitments.get(hash)) ?? null;
  const verdict = hash ? getVerdict(hash, secret, expectedHash) : null;
  const definitions = [
    [_("The hash seen before the deal"), expectedHash !== hash && expectedHash],
    [_("This round’s hash"), hash],
    [_("This round’s secret"), secret],
    [_("The next deal’s hash"), nextHash],
  ].flatMap(([name, value]) =>
    value ? [h("dt", {}, name), h("dd", {}, h("code", {}, value))] : [],
  );
  const explanations = [
    _(
      "Each shuffle follows from a secret. The server shows the secret’s hash, a kind of fingerprint, before the deal, and the secret after the round.",
    ),
    _(
      "If they agree, the secret was fixed before the deal. That does not prove that it was picked at random, or that whoever runs the server did not look.",
    ),
    _(
      "To check also that every card dealt and drawn follows from the secret, download the record from the replay and run “wildfour replay” on it.",
    ),
  ];
  return h(
    "details",
    { class: "fairness", "data-verdict": verdict, open: verdict === "mismatch" },
    h(
      "summary",
      {},
      hash || !nextHash
        ? _("Was the shuffle fair?")
        : [_("Shuffle hash"), " ", h("code", {}, `${nextHash.slice(0, 8)}…`)],
      verdict === "verified" && createIcon("tick"),
    ),
    verdict && h("p", { class: "verdict" }, VERDICT_TEXTS[verdict]),
    explanations.map((text) => h("p", { class: "muted" }, text)),
    h("dl", {}, definitions),
  );
}

/**
 * @param {string} hash @param {string | null} secret @param {string | null} expectedHash
 * @returns {Verdict}
 */
function getVerdict(hash, secret, expectedHash) {
  if (expectedHash && expectedHash !== hash) return "mismatch";
  if (secret && computeSha256(decodeHex(secret)) !== hash) return "mismatch";
  if (!expectedHash) return "unwitnessed";
  return secret ? "verified" : "pending";
}

/** @param {string} hex */
function decodeHex(hex) {
  return Array.from(hex.matchAll(/../g), ([pair]) => Number.parseInt(pair, 16));
}
