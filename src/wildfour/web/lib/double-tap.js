// Discards the second tap of a double tap, which may hit a control that the first one revealed.

const DOUBLE_TAP_MS = 400;
const GUARD_MS = 1000;
const FINGER_RADIUS_PIXELS = 32;
// Less than half of the narrowest visible strip of a card in the hand.
const SAME_POINT_RADIUS_PIXELS = 14;

/** @typedef {{event: MouseEvent, control: Element, visibleControls: Set<Element>}} FirstTap */

/** @type {WeakMap<Element, number>} */
const guardDeadlines = new WeakMap();

/**
 * For `GUARD_MS` from now, `control` ignores a tap at the position of the previous tap. It is for a
 * control that replaces the one just tapped, and whose effect cannot be undone.
 * @template {Element} E @param {E} control
 */
export function guardAgainstRepeatTap(control) {
  guardDeadlines.set(control, performance.now() + GUARD_MS);
  return control;
}

/** After a tap on a control marked `data-debounce`, discards a repeat of that tap. */
export function ignoreDoubleTaps() {
  /** @type {FirstTap | undefined} */
  let firstTap;
  /** @param {MouseEvent} event */
  const resetIfDistant = (event) => {
    if (firstTap && getDistance(firstTap.event, event) > FINGER_RADIUS_PIXELS) firstTap = undefined;
  };
  /** @param {MouseEvent} event */
  const filterClick = (event) => {
    if (!event.detail || !(event.target instanceof Element)) return; // A key or a screen reader.
    resetIfDistant(event);
    const control = event.target.closest("[data-debounce]");
    if (firstTap && isRepeat(firstTap, event, control ?? event.target)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (control) firstTap = { event, control, visibleControls: getVisibleControls() };
  };
  addEventListener("pointermove", resetIfDistant);
  addEventListener("click", filterClick, { capture: true });
}

/**
 * @param {FirstTap} firstTap @param {MouseEvent} event @param {Element} control The target of
 * `event`.
 */
function isRepeat(firstTap, event, control) {
  const isNew = !firstTap.visibleControls.has(control);
  if (isNew && event.timeStamp < (guardDeadlines.get(control) ?? 0)) return true;
  if (event.timeStamp - firstTap.event.timeStamp >= DOUBLE_TAP_MS) return false;
  if (isNew || control === firstTap.control) return true;
  // Another control that was already visible is a new choice, unless it has taken the position of
  // the first.
  const isSamePoint = getDistance(firstTap.event, event) <= SAME_POINT_RADIUS_PIXELS;
  return isSamePoint && !firstTap.control.isConnected;
}

function getVisibleControls() {
  const controls = [...document.querySelectorAll("[data-debounce]")];
  return new Set(controls.filter((control) => control.getClientRects().length));
}

/** @param {{x: number, y: number}} from @param {{x: number, y: number}} to */
function getDistance(from, to) {
  return Math.hypot(to.x - from.x, to.y - from.y);
}
