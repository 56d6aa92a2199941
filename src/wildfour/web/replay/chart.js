// Each player's win probability over the round, and the costliest moves.

import { getSeatHue } from "../art/avatars.js";
import { createLineChart } from "../art/line-chart.js";
import { groupSeats } from "../art/teams.js";
import { createButton, h, setAttributes } from "../lib/dom.js";
import { formatPercent } from "../lib/formatting.js";
import { _ } from "../lib/gettext.js";

/** @import { Teams } from "../art/teams.js" */
/** @import { ReplayMistake, ReplayReview } from "../net/protocol.js" */

export class WinProbabilityChart {
  #cursor = h("i", { class: "cursor" });

  /**
   * @param {ReplayReview} review @param {string[]} names @param {Teams} teams
   * @param {(frameIndex: number) => void} onSeek
   * @param {(mistake: ReplayMistake) => void} onSelectMistake
   */
  constructor({ chances, mistakes }, names, teams, onSeek, onSelectMistake) {
    const lastFrameIndex = (this.lastFrameIndex = Math.max(chances.length - 1, 1));
    const groups = groupSeats(names.length, teams); // Partners win together, so they share a line.
    const { plot, elements } = createLineChart(
      _("Chart of each player’s chance of winning. The figures stand beside their hands."),
      groups.map((seats) => ({
        names: seats.map((seat) => names[seat]),
        hue: getSeatHue(seats[0], teams),
        points: chances.map((frameChances, frameIndex) => [frameIndex, frameChances[seats[0]]]),
      })),
      lastFrameIndex,
      [1, 0.5, 0].map(formatPercent),
    );
    const markers = mistakes.map(({ step: frameIndex, seat }, index) =>
      h(
        "b",
        {
          "--x-fraction": frameIndex / lastFrameIndex,
          "--y-fraction": chances[frameIndex][seat],
          "--hue": getSeatHue(seat, teams),
        },
        index + 1,
      ),
    );
    /** @param {PointerEvent} event */
    const handlePointer = (event) => {
      const { x, width } = plot.getBoundingClientRect();
      if (event.buttons) onSeek(Math.round(((event.x - x) / width) * lastFrameIndex));
    };
    setAttributes(plot, { onpointerdown: handlePointer, onpointermove: handlePointer });
    plot.append(this.#cursor, ...markers);
    const mistakeItems = mistakes.map((mistake, index) => {
      const label = [
        h("b", { "--hue": getSeatHue(mistake.seat, teams) }, index + 1),
        h("span", {}, mistake.text),
      ];
      return h(
        "li",
        {},
        createButton(label, () => onSelectMistake(mistake), { class: null }),
      );
    });
    const methodNote = _(
      "The chart sees every hand. A move is judged only on what its player knew.",
    );
    this.elements = [
      ...elements,
      h("p", { class: "muted" }, methodNote),
      h("h2", {}, _("Costliest moves")),
      mistakeItems.length
        ? h("ol", { class: "mistakes" }, mistakeItems)
        : h("p", { class: "muted" }, _("No move was clearly a mistake.")),
    ];
  }

  /** @param {number} frameIndex */
  render(frameIndex) {
    setAttributes(this.#cursor, { "--x-fraction": frameIndex / this.lastFrameIndex });
  }
}
