import { createSvg } from "../lib/dom.js";

const SPEAKER_PATH = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z";

const ICON_PATHS = {
  back: "M14.5 6l-6 6 6 6",
  backspace: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  bot: "M8 8h8a4 4 0 0 1 4 4v4a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4v-4a4 4 0 0 1 4-4M12 8V4M9 13v1.5M15 13v1.5",
  cards: "M10 4h10v14H10zM10 7 3.5 9l3.5 12 9-3",
  chart: "M5 19v-7M12 19V5M19 19V9",
  chat: "M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-8l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2M8 8.5h8M8 12.5h5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  device: "M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M11 17.5h2",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-4.5L16 4.5 19.5 8 8.5 19z",
  first: "M17 6l-6 6 6 6M7 6v12",
  forward: "M9.5 6l6 6-6 6",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  last: "M7 6l6 6-6 6M17 6v12",
  log: "M4 6.5h.5M9 6.5h11M4 12h.5M9 12h11M4 17.5h.5M9 17.5h11",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  more: "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0",
  muted: `${SPEAKER_PATH}M16.5 9.5l5 5M21.5 9.5l-5 5`,
  pause: "M8.5 5v14M15.5 5v14",
  people:
    "M9 4a3.5 3.5 0 0 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20a6.5 6 0 0 1 13 0M16 4.3a3.5 3.5 0 0 1 0 6.4M18.5 15q3 1.5 3 5",
  play: "M8 5v14l11-7z",
  plus: "M12 5v14M5 12h14",
  rules: "M12 6.5C10 5 7 4.5 3 5v13.5c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5V20",
  send: "M4 4l17 8-17 8 3-8zM7 12h6",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  sound: `${SPEAKER_PATH}M15.5 9a4 4 0 0 1 0 6M18.5 6.5a8 8 0 0 1 0 11`,
  television: "M3 5h18v12H3zM8 21h8",
  tick: "M5 12.5l4.5 4.5L19 7.5",
};

/** @typedef {keyof typeof ICON_PATHS} IconName */

/** @param {IconName} name */
export function createIcon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return createSvg("svg", attributes, createSvg("path", { d: ICON_PATHS[name] }));
}
