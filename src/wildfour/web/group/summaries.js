// One-line descriptions of a group, for its page and for the home page.

import { formatList, isolateName } from "../lib/formatting.js";
import { _, ngettext } from "../lib/gettext.js";

/** @import { GroupPage } from "../net/group-protocol.js" */

/** @param {{name: string}[]} people */
export function formatNames(people) {
  return formatList(people.map(({ name }) => isolateName(name)));
}

/** @param {GroupPage} page */
export function describeGroupSize({ members, all_time }) {
  const matchCount = all_time.match_count;
  return [
    ngettext("{count} member", "{count} members", members.length),
    ...(matchCount ? [ngettext("{count} match", "{count} matches", matchCount)] : []),
  ].join(" · ");
}

/** Returns null if the group's table is empty or stalled. @param {GroupPage} page */
export function describeTable({ table }) {
  if (!table?.names.length || table.stalled) return null;
  const names = formatList(table.names.map(isolateName));
  return table.playing
    ? _("Playing now: {names}", { names })
    : _("At the table: {names}", { names });
}
