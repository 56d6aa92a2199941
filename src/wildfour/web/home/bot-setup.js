// The opponents and rules of "Play against bots": those that this browser last chose.

import { createIcon } from "../art/icons.js";
import { createButton, h, setChildren } from "../lib/dom.js";
import { createBotLevelGroup, createRadioGroup } from "../lib/forms.js";
import { _, ngettext } from "../lib/gettext.js";
import { preferences, savePreferences } from "../lib/storage.js";

/** @import { BotLevel } from "../net/protocol.js" */

const BOT_COUNTS = [1, 2, 3, 5, 9];

/** @type {Record<BotLevel, (count: number) => string>} */
const OPPONENT_LABEL_FORMATTERS = {
  easy: (count) => ngettext("Against {count} easy bot", "Against {count} easy bots", count),
  medium: (count) => ngettext("Against {count} medium bot", "Against {count} medium bots", count),
  hard: (count) => ngettext("Against {count} hard bot", "Against {count} hard bots", count),
};

/** @returns {BotLevel[]} */
export function getOpponents() {
  return preferences.mixedLevels ?? Array(preferences.bots).fill(preferences.level);
}

/** @param {BotLevel[]} levels At least one. */
export function saveOpponents(levels) {
  const mixedLevels = new Set(levels).size > 1 ? levels : null;
  savePreferences({ bots: levels.length, level: levels[0], mixedLevels });
}

/** @param {() => void} onOpenLobby */
export function createBotSetup(onOpenLobby) {
  const summary = h("summary", {}, describeSetup());
  const botCounts = [...new Set([...BOT_COUNTS, preferences.bots])].sort((a, b) => a - b);
  /** @param {BotLevel[]} levels */
  const setOpponents = (levels) => {
    saveOpponents(levels);
    setChildren(summary, describeSetup());
  };
  /** Repeats the levels of a mixed lineup. @param {number} length */
  const setBotCount = (length) => {
    const levels = getOpponents();
    setOpponents(Array.from({ length }, (_item, index) => levels[index % levels.length]));
  };
  return h(
    "details",
    { ontoggle: (event) => event.target.scrollIntoView({ block: "nearest" }) },
    summary,
    createRadioGroup(_("How many bots"), botCounts, preferences.bots, String, setBotCount),
    createBotLevelGroup(preferences.mixedLevels ? undefined : preferences.level, (level) =>
      setOpponents(Array(preferences.bots).fill(level)),
    ),
    createButton([createIcon("rules"), _("Choose the rules first")], onOpenLobby),
  );
}

function describeSetup() {
  const { bots, level, mixedLevels, lastRules } = preferences;
  const opponentsLabel = mixedLevels
    ? ngettext("Against {count} bot", "Against {count} bots", bots)
    : OPPONENT_LABEL_FORMATTERS[level](bots);
  return [opponentsLabel, lastRules && h("small", {}, lastRules.label)];
}
