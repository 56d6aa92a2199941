// Frame-by-frame playback of a finished round, with all hands visible.

import { createAvatar, createNameLabel } from "../art/avatars.js";
import { createCardRow } from "../art/cards.js";
import { createIcon } from "../art/icons.js";
import { animateFrom, canAnimate } from "../lib/animation.js";
import { createCopyField } from "../lib/copy-field.js";
import { openDialog } from "../lib/dialogs.js";
import { createButton, h, setAttributes, setChildren } from "../lib/dom.js";
import { formatPercent } from "../lib/formatting.js";
import { _, pgettext } from "../lib/gettext.js";
import { createShuffleCheck } from "../room/shuffle-check.js";
import { formatDifferences } from "../rules/differences.js";
import { getLastMoveEvents, getSentences } from "../table/event-log.js";
import { PilesView } from "../table/piles.js";
import { WinProbabilityChart } from "./chart.js";
import { fetchWithRetry } from "./retry.js";

/** @import { IconName } from "../art/icons.js" */
/** @import { ReplayMistake, ReplayReview, RoundReplay } from "../net/protocol.js" */

const FRAME_INTERVAL_MS = 1100;

export class ReplayPlayer {
  #frameIndex = 0;
  #timerId = 0;
  /** @type {ReplayReview | undefined} */
  #review;
  /** @type {WinProbabilityChart | undefined} */
  #chart;
  #piles = new PilesView(null);
  #narration = h("div", { class: "narration", "aria-live": "polite", tabindex: 0 });
  #hands = h("ol", { class: "replay-hands" });
  #analysis = h("div", { class: "analysis" });
  #playButton = createButton(createIcon("play"), () => this.#setPlaying(!this.#timerId), {
    class: "button primary",
  });

  /**
   * @param {string} replayId @param {RoundReplay} replay @param {string} origin The origin of the
   * share link. @param {(number | null)[]} readerSeats The seats whose mistakes are listed first.
   */
  constructor(replayId, replay, origin, readerSeats = []) {
    this.replay = replay;
    this.readerSeats = readerSeats;
    const lastFrameIndex = (this.lastFrameIndex = replay.frames.length - 1);
    const { game } = replay.frames[lastFrameIndex];
    this.title = _("Replay of round {round}", { round: game.round });
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: lastFrameIndex,
      "aria-label": pgettext("noun", "Move"),
    });
    this.slider.oninput = () => this.#seekToFrame(this.slider.valueAsNumber);
    const downloadAttributes = {
      class: "button",
      href: `/r/${replayId}/record.jsonl`,
      download: true,
    };
    const handleShare = () => openShareDialog(`${origin}/r/${replayId}`);
    const rules = formatDifferences(replay.differences);
    this.panels = [
      h(
        "section",
        { class: "panel" },
        h("div", { class: "replay-board" }, this.#piles.element, this.#narration),
        this.#hands,
        rules && h("p", { class: "muted" }, _("Rules: {rules}", { rules })),
      ),
      h(
        "section",
        { class: "panel" },
        h("h2", {}, _("Chance of winning")),
        this.#analysis,
        h("a", downloadAttributes, createIcon("download"), _("Download the record")),
        createShuffleCheck(game.hash, game.result?.secret ?? null, null),
      ),
    ];
    this.controls = this.#createControls(handleShare);
    this.#seekToFrame(0);
    fetchWithRetry(
      `/r/${replayId}/review.json`,
      this.#analysis,
      _("Working out the chances…"),
    ).then((review) => this.#showReview(review));
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isInInput = event.target instanceof HTMLInputElement;
    if (offset && !isInInput && !event.altKey) this.#seekToFrame(this.#frameIndex + offset);
  }

  pause() {
    this.#setPlaying(false);
  }

  /** @param {ReplayReview} review */
  #showReview(review) {
    /** @param {ReplayMistake} mistake */
    const getSortKey = ({ seat }) => (this.readerSeats.includes(seat) ? 0 : 1);
    review.mistakes.sort((first, second) => getSortKey(first) - getSortKey(second));
    this.#review = review;
    this.#chart = new WinProbabilityChart(
      review,
      this.replay.names,
      this.replay.frames[0].game.teams,
      (frameIndex) => this.#seekToFrame(frameIndex),
      (mistake) => this.#showMistake(mistake),
    );
    setChildren(this.#analysis, this.#chart.elements);
    this.#renderFrame(this.#frameIndex);
  }

  /**
   * Scrolls to the hand, which on a phone is outside the viewport.
   * @param {ReplayMistake} mistake
   */
  #showMistake({ step: frameIndex, seat }) {
    this.#seekToFrame(frameIndex);
    const behavior = canAnimate() ? "smooth" : "instant";
    this.#hands.children[seat].scrollIntoView({ block: "center", behavior });
  }

  /** @param {() => void} onShare */
  #createControls(onShare) {
    /** @param {IconName} iconName @param {string} label @param {() => number} getFrameIndex */
    const createSeekButton = (iconName, label, getFrameIndex) =>
      createButton(createIcon(iconName), () => this.#seekToFrame(getFrameIndex()), {
        "aria-label": label,
        title: label,
      });
    const buttons = [
      createSeekButton("first", _("To the deal"), () => 0),
      createSeekButton("back", _("Back one move"), () => this.#frameIndex - 1),
      this.#playButton,
      createSeekButton("forward", _("Forward one move"), () => this.#frameIndex + 1),
      createSeekButton("last", _("To the end"), () => this.lastFrameIndex),
    ];
    return h(
      "footer",
      { class: "playback-controls" },
      h(
        "div",
        { class: "seek-bar" },
        this.slider,
        createButton([createIcon("share"), _("Share")], onShare),
      ),
      h("div", { class: "button-row" }, buttons),
    );
  }

  /** @param {number} frameIndex */
  #seekToFrame(frameIndex) {
    this.pause();
    this.#renderFrame(Math.max(0, Math.min(frameIndex, this.lastFrameIndex)));
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearInterval(this.#timerId);
    const advanceFrame = () =>
      this.#frameIndex < this.lastFrameIndex
        ? this.#renderFrame(this.#frameIndex + 1)
        : this.#setPlaying(false);
    if (isPlaying)
      this.#renderFrame(this.#frameIndex < this.lastFrameIndex ? this.#frameIndex + 1 : 0);
    this.#timerId = isPlaying ? setInterval(advanceFrame, FRAME_INTERVAL_MS) : 0;
    setAttributes(this.#playButton, {
      "aria-label": isPlaying ? _("Pause") : pgettext("replay", "Play"),
    });
    setChildren(this.#playButton, createIcon(isPlaying ? "pause" : "play"));
  }

  /** @param {number} frameIndex */
  #renderFrame(frameIndex) {
    const { game, events } = this.replay.frames[frameIndex];
    const isNextFrame = frameIndex === this.#frameIndex + 1;
    const playedEvent = events.map(({ event }) => event).find((event) => event.type === "Played");
    this.#frameIndex = frameIndex;
    if (!isNextFrame) this.#piles.clear();
    this.#piles.render(game, Boolean(playedEvent));
    this.slider.valueAsNumber = frameIndex;
    const positionLabel = frameIndex
      ? _("Move {step} of {last}", { step: frameIndex, last: this.lastFrameIndex })
      : _("The deal");
    setAttributes(this.slider, { "aria-valuetext": positionLabel });
    setChildren(
      this.#narration,
      h("p", { class: "muted" }, positionLabel),
      h("p", {}, getSentences(getLastMoveEvents(events)).join(" ")),
    );
    setChildren(
      this.#hands,
      this.replay.names.map((name, seat) => this.#createHandItem(name, seat)),
    );
    this.#chart?.render(frameIndex);
    const startRect = playedEvent && this.#hands.children[playedEvent.seat].getBoundingClientRect();
    if (isNextFrame && startRect && this.#piles.topCard)
      animateFrom(this.#piles.topCard, startRect);
  }

  /** @param {string} name @param {number} seat */
  #createHandItem(name, seat) {
    const { game, hands } = this.replay.frames[this.#frameIndex];
    const chance = this.#review?.chances[this.#frameIndex][seat];
    const mistake = this.#review?.mistakes.find(
      (candidate) => candidate.step === this.#frameIndex && candidate.seat === seat,
    );
    const cardRow = createCardRow(hands[seat]);
    const suggestedIndex = hands[seat].indexOf(mistake?.better.split(/[:@!+]/)[0] ?? "");
    cardRow.children[suggestedIndex]?.toggleAttribute("data-hinted");
    return h(
      "li",
      { "aria-current": game.turn === seat },
      createAvatar({ name }, seat, game.teams),
      createNameLabel(name),
      h(
        "span",
        { class: "muted" },
        chance !== undefined && _("{chance} to win", { chance: formatPercent(chance) }),
      ),
      cardRow,
      mistake && h("p", { class: "mistake-text" }, mistake.text),
    );
  }
}

/** @param {string} url */
function openShareDialog(url) {
  openDialog(_("Share this replay"), [
    h("p", {}, _("Anyone with this link can see this round. It does not lead to the table.")),
    ...createCopyField(url, _("The replay’s link")),
  ]);
}
