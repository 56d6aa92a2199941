import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const promisesByHref = new Map();

/** Resolves once the stylesheet at `href` applies. It is linked only once. @param {string} href */
export function loadStylesheet(href) {
  const promise =
    promisesByHref.get(href) ??
    new Promise((onload, onerror) =>
      document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
    );
  promisesByHref.set(href, promise);
  return promise;
}
