// Element factories. Strings always become text nodes, so user input cannot become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */
/** @typedef {Record<string, Attribute>} Attributes */

/**
 * Creates an HTML element, with the conventional hyperscript signature.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes A function becomes an event listener, and `--name` a custom
 * property.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return setChildren(setAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function createSvg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return setChildren(setAttributes(element, attributes), ...children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value == null) element.removeAttribute(name);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function setChildren(element, ...children) {
  const definedChildren = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(
    ...definedChildren.map((child) => (child instanceof Node ? child : String(child))),
  );
  return element;
}

/** @type {WeakMap<Element, string>} */
const renderKeys = new WeakMap();

/**
 * Replaces the children of `element` only if `dependencies` changed, so that a control survives a
 * tap in progress. Focus is restored to the control with the same `data-key`.
 * @param {HTMLElement} element
 * @param {unknown} dependencies
 * @param {() => Child | Child[]} createChildren
 */
export function renderIfChanged(element, dependencies, createChildren) {
  const renderKey = JSON.stringify(dependencies) ?? "";
  if (renderKeys.get(element) === renderKey) return;
  renderKeys.set(element, renderKey);
  const focusedElement = document.activeElement;
  const focusKey = element.contains(focusedElement) && focusedElement?.getAttribute("data-key");
  setChildren(element, createChildren());
  if (focusKey)
    findElement(element, `[data-key="${CSS.escape(focusKey)}"]`)?.focus({ preventScroll: true });
}

/** @param {ParentNode} parent @param {string} selector @returns {HTMLElement | null} */
export function findElement(parent, selector) {
  return parent.querySelector(selector);
}

/** Returns text that only screen readers expose. @param {string} text */
export function createHiddenText(text) {
  return h("span", { class: "visually-hidden" }, text);
}

/**
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export function createButton(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "button", onclick, ...attributes }, label);
}
