// Keeps the screen on. `navigator.wakeLock` is undefined over plain http.

let isEnabled = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let sentinelPromise;

/** @param {boolean} shouldStayAwake */
export function setWakeLock(shouldStayAwake) {
  if (shouldStayAwake === isEnabled) return;
  isEnabled = shouldStayAwake;
  renewLock();
}

function renewLock() {
  sentinelPromise?.then((sentinel) => sentinel?.release());
  // The browser may reject the request, as it does in battery saving mode.
  sentinelPromise =
    isEnabled && !document.hidden ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

// The browser releases the lock whenever the page is hidden.
document.addEventListener("visibilitychange", renewLock);
