import { h } from "../lib/dom.js";
import { createIcon } from "./icons.js";
import { getTeamLetter } from "./teams.js";

/** @import { Teams } from "./teams.js" */

// Adjacent hues differ widely, so that a chart with few players has distinct lines.
const SEAT_HUES = [28, 195, 320, 135, 255, 58, 355, 170, 222, 90];

/** Partners share the hue of their pair's first seat. @param {number} seat @param {Teams} teams */
export function getSeatHue(seat, teams) {
  const firstSeat = teams?.find((seats) => seats.includes(seat))?.[0] ?? seat;
  return SEAT_HUES[firstSeat % SEAT_HUES.length];
}

/**
 * @param {{name: string, bot?: string | null, avatar?: string}} player @param {number} seat
 * @param {Teams} teams
 */
export function createAvatar(player, seat, teams) {
  const initial = player.name.match(/\P{M}\p{M}*/u)?.[0].toLocaleUpperCase();
  const attributes = {
    class: "avatar",
    "--hue": getSeatHue(seat, teams),
    "data-team": getTeamLetter(seat, teams),
    "aria-hidden": true,
  };
  const image =
    player.avatar && h("img", { src: `/static/art/animals/${player.avatar}.svg`, alt: "" });
  return h("span", attributes, image || (player.bot ? createIcon("bot") : initial));
}

/** Returns `name`, bidi-isolated and truncated on overflow. @param {string} name */
export function createNameLabel(name) {
  return h("bdi", { class: "name", title: name }, name);
}
