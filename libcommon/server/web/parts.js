// Pieces that several views share. Most functions return an HTMLElement.

import { address } from "./address.js";
import { h } from "./dom.js";
import { capitalised, descriptionOf, stem } from "./format.js";
import { KINDS, kindOf } from "./workspace.js";

/** @typedef {import("./dom.js").Child} Child */

/** @type {(title: string, subtitle: Child, ...controls: Child[]) => HTMLElement} */
export function heading(title, subtitle, ...controls) {
  return h("header.heading",
    h("div", h("h1", title), subtitle && h("p.muted", subtitle)),
    h("div.controls", controls));
}

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export function section(title, ...content) {
  return h("section.section", h("h2.label", title), content);
}

/** @type {(title: string, explanation: Child, ...more: Child[]) => HTMLElement} */
export function emptyState(title, explanation, ...more) {
  return h("div.empty", h("h2", title), h("p.muted", explanation), more);
}

/** @type {(error: Error) => HTMLElement} */
export function problem(error) {
  return h("p.problem", { role: "alert" }, error.message);
}

/** @type {(label: string, choices: {text: Child, href: string, isCurrent: boolean}[]) => HTMLElement} */
export function tabs(label, choices) {
  return h("nav.tabs", { "aria-label": label },
    choices.map(({ text, href, isCurrent }) => h("a", { href, "aria-current": isCurrent && "true" }, text)));
}

/** @type {(path: string, text?: Child, line?: number) => HTMLElement} */
export function noteLink(path, text = path, line = undefined) {
  return h("a", { href: address("note", { path, line }) }, text);
}

/** @type {(path: string) => HTMLElement} */
export function kindBadge(path) {
  const kind = kindOf(path);
  return h(`span.kind.${kind}`, KINDS[kind]);
}

/** @type {(action: string) => HTMLElement} */
export function actionBadge(action) {
  return h("span.badge", { "data-action": action }, capitalised(action.toLowerCase()));
}

/** @type {(tags?: string[]) => HTMLElement | null} */
export function tagList(tags) {
  if (!tags?.length) return null;
  return h("div.tags", tags.map((tag) =>
    h("a.chip", { href: address("search", { tag: tag.toLowerCase() }) }, tag.replaceAll("_", " "))));
}

/** @type {(note: {path: string, name?: string, description?: string}, ...more: Child[]) => HTMLElement} */
export function noteRow({ path, name, description }, ...more) {
  return h("li.row",
    h("h3", noteLink(path, name || stem(path))),
    description && h("p.muted", descriptionOf({ name, description })),
    more);
}

/**
 * A list that shows its items a batch at a time.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} draw
 * @param {number} [batch]
 * @returns {HTMLElement}
 */
export function longList(items, draw, batch = 30) {
  const list = h("ul.rows");
  const more = h("button.more", { onclick: extend });
  function extend() {
    list.append(...items.slice(list.children.length, list.children.length + batch).map((item) => draw(item)));
    more.textContent = `Show more (${(items.length - list.children.length).toLocaleString("en")} left)`;
    more.hidden = list.children.length === items.length;
  }
  extend();
  return h("div", list, more);
}

/** @type {(event: KeyboardEvent) => void} A form's handler of keydown. */
export function saveOnControlS(event) {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.currentTarget.requestSubmit();
}

/** @type {(text: string) => Child[]} Text with its `code` set as code, and its [[wikilinks]] as links. */
export function inlineText(text) {
  return text.split(/(`[^`\n]+`|\[\[[^\]\n]+\]\])/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("`")) return h("code", part.slice(1, -1));
    const [target, alias] = part.slice(2, -2).split("|");
    return noteLink(target.split("#")[0], alias ?? target);
  });
}
