// Builds elements. Strings become text nodes, so nothing that a note says is ever parsed as markup.

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */

function nodesOf(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/**
 * An element, as in `h("a.chip", {href, onclick}, "text")`. Attributes that are false, null or undefined are left out.
 * @param {string} selector a tag and any classes
 * @param {...(Child | Record<string, unknown>)} rest attributes, if any, and then children
 * @returns {HTMLElement}
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...nodesOf(rest));
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}
