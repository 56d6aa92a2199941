// Entry point. Modules translate texts as they are evaluated, so the catalogue is loaded first.
// A top-level await in gettext.js would do the same, but WebKit then resolves overlapping imports
// of its dependents before it has evaluated them.

import { loadCatalogue } from "./lib/gettext.js";

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

loadCatalogue().then(async () => {
  await import("./router.js");
  if (navigation?.serverTiming?.some(({ name }) => name === "compiling"))
    (await import("./lib/warmup-notice.js")).showWarmupNotice();
});
