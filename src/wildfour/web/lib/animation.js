// Animations. The DOM is rendered in its final state first, so a slow device or a suspended tab
// never lags the game.

import { h, setAttributes } from "./dom.js";

export const MOVE_DURATION_MS = 420;
const EASING = "cubic-bezier(.2, .75, .25, 1)";
const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");

export function canAnimate() {
  return !reducedMotionQuery.matches && !document.hidden;
}

/**
 * Animates `element` from `startRect` to its layout position.
 * @param {Element} element @param {DOMRect} startRect @param {number} delayMs
 */
export function animateFrom(element, startRect, delayMs = 0) {
  if (!canAnimate()) return;
  const transform = getTransform(element.getBoundingClientRect(), startRect);
  const keyframes = [
    { transform, opacity: 0 },
    { opacity: 1, offset: 0.02 },
    { transform: "none" },
  ];
  element.animate(keyframes, {
    duration: MOVE_DURATION_MS,
    delay: delayMs,
    easing: EASING,
    fill: "backwards",
  });
}

/**
 * Animates the detached `card` from `startRect` to `endRect`, then removes it.
 * @param {SVGElement} card @param {DOMRect} startRect @param {DOMRect} endRect
 * @param {number} delayMs
 */
export function animateCopy(card, startRect, endRect, delayMs = 0) {
  if (!canAnimate()) return;
  card.classList.add("animated-copy");
  document.body.append(card);
  const sourceRect = card.getBoundingClientRect();
  const keyframes = [
    { transform: getTransform(sourceRect, startRect), opacity: 0 },
    { opacity: 1, offset: 0.02 },
    { opacity: 1, offset: 0.95 },
    { transform: getTransform(sourceRect, endRect), opacity: 0 },
  ];
  const animation = card.animate(keyframes, {
    duration: MOVE_DURATION_MS * 1.3,
    delay: delayMs,
    easing: EASING,
  });
  animation.onfinish = animation.oncancel = () => card.remove();
}

/**
 * Animates the detached `badge` from `startRect` to `endRect` at its own size, then removes it. It
 * rests at both ends, so that the source and the target can be read.
 * @param {HTMLElement} badge @param {DOMRect} startRect @param {DOMRect} endRect
 * @param {number} delayMs
 */
export function animateBadge(badge, startRect, endRect, delayMs) {
  if (!canAnimate()) return;
  document.body.append(badge);
  const [start, end] = [startRect, endRect].map(
    ({ x, y, width, height }) => `calc(${x + width / 2}px - 50%) calc(${y + height / 2}px - 50%)`,
  );
  const keyframes = [
    { translate: start, opacity: 1, scale: 0.6 },
    { translate: start, scale: 1, offset: 0.15, easing: "ease-in-out" },
    { translate: end, scale: 1.25, offset: 0.65 },
    { translate: end, opacity: 1, scale: 1, offset: 0.9 },
    { translate: end, opacity: 0 },
  ];
  const animation = badge.animate(keyframes, { duration: MOVE_DURATION_MS * 3, delay: delayMs });
  animation.onfinish = animation.oncancel = () => badge.remove();
}

/**
 * Appends `element` to `parent` for `duration` milliseconds. CSS animates its entry and exit.
 * @param {Element} parent @param {HTMLElement} element @param {number} duration
 */
export function appendTemporarily(parent, element, duration) {
  parent.append(setAttributes(element, { "--duration": `${duration}ms` }));
  setTimeout(() => element.remove(), duration);
}

/** @param {Element} parent */
export function showConfetti(parent) {
  if (!canAnimate()) return;
  const particles = Array.from({ length: 48 }, (_item, index) =>
    h("i", {
      "data-color": "RYGB"[index % 4],
      "--x-fraction": Math.random(),
      "--delay-fraction": Math.random(),
    }),
  );
  appendTemporarily(parent, h("div", { class: "confetti" }, particles), 4500);
}

/** @param {Element} element */
export function shakeElement(element) {
  if (!canAnimate()) return;
  element.animate({ rotate: ["0deg", "-5deg", "4deg", "-2deg", "0deg"] }, 320);
}

/**
 * Returns the transform that maps `sourceRect` onto `targetRect`.
 * @param {DOMRect} sourceRect @param {DOMRect} targetRect
 */
function getTransform(sourceRect, targetRect) {
  const x = targetRect.x + targetRect.width / 2 - sourceRect.x - sourceRect.width / 2;
  const y = targetRect.y + targetRect.height / 2 - sourceRect.y - sourceRect.height / 2;
  return `translate(${x}px, ${y}px) scale(${Math.min(targetRect.height / sourceRect.height, 1.6)})`;
}
