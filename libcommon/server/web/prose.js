// Puts a rendered note into the page. This is the only place where a string is parsed as HTML.

import { address } from "./address.js";
import { call } from "./api.js";
import { h } from "./dom.js";
import { setMaths } from "./maths.js";
import { kindOf } from "./workspace.js";

const NO_NOTE = "";

// An embedded note, or another answer in the chat, may number its footnotes alike.
function connectFootnote(link, id) {
  const noteOf = (element) => element.closest(".embed, .prose");
  link.href = location.hash || "#/";
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const note = noteOf(link);
    const target = [...note.querySelectorAll("[id]")].find((element) => element.id === id && noteOf(element) === note);
    if (!target) return;
    reveal(target.closest("li, p") ?? target, "center");
    (target.querySelector(".footnote-backref") ?? target).focus({ preventScroll: true });
  });
}

function markTask(box) {
  box.closest("li")?.classList.add("task", ...(box.checked ? ["done"] : []));
  box.ariaLabel = box.checked ? "Done" : "To do";
}

function connectLink(link, notePath) {
  const href = link.getAttribute("href") ?? "";
  const ownPath = link.closest(".embed")?.dataset.path ?? notePath;
  if (link.matches(".footnote-ref > a, .footnote-backref")) {
    connectFootnote(link, href.slice(1));
  } else if (link.matches(".missing")) {
    link.title = `${link.dataset.path} does not exist`;
  } else if (link.matches(".wikilink")) {
    link.href = address("note", { path: link.dataset.path || ownPath, anchor: link.dataset.anchor });
  } else if (href.startsWith("#") && ownPath) {
    link.href = address("note", { path: ownPath, anchor: href.slice(1) });
  } else if (/^(https?|mailto):/i.test(href)) {
    Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  } else {
    link.removeAttribute("href");
  }
}

/**
 * Gives an image its picture from the workspace, or replaces it with a remark.
 * @param {HTMLImageElement} image with data-path
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export async function loadImage(image, signal) {
  const { path } = image.dataset;
  const reply = await call("read_image", { path }, signal).catch(() => null);
  if (reply?.metadata.mime && !reply.metadata.oversized) {
    image.src = `data:${reply.metadata.mime};base64,${reply.answer}`;
  } else {
    image.replaceWith(h("span.muted", `[The picture ${path} cannot be shown]`));
  }
}

/**
 * @param {{path: string, html: string}} note from the `render` job
 * @param {AbortSignal} [signal]
 * @returns {HTMLElement}
 */
export function prose(note, signal) {
  const body = h(`div.prose.${kindOf(note.path)}`);
  body.innerHTML = note.html;
  for (const link of body.querySelectorAll("a")) connectLink(link, note.path);
  for (const image of body.querySelectorAll("img[data-path]")) loadImage(image, signal);
  for (const box of body.querySelectorAll("input[type=checkbox]")) markTask(box);
  setMaths(body);
  return body;
}

/**
 * Renders Markdown that is in no note. If the server cannot, it is shown as it is.
 * @param {string[]} texts
 * @param {AbortSignal} [signal]
 * @returns {Promise<HTMLElement[]>}
 */
export async function proseOf(texts, signal) {
  if (!texts.length) return [];
  return call("render_text", { texts }, signal).then(
    ({ answer }) => answer.map((html) => prose({ path: NO_NOTE, html }, signal)),
    () => texts.map((text) => h("div.prose.unrendered", text)));
}

/**
 * Marks a block, unfolds the callouts around it and scrolls to it.
 * @param {HTMLElement} block
 * @param {ScrollLogicalPosition} [position]
 */
export function reveal(block, position = "nearest") {
  for (const marked of document.querySelectorAll(".prose .target")) marked.classList.remove("target");
  block.classList.add("target");
  for (let fold = block.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  block.scrollIntoView({ block: position });
}

/**
 * @param {HTMLElement} block
 * @returns {number[]} its first and last line in the file
 */
export function linesOf(block) {
  return block.dataset.sourcepos.split("-").map((place) => parseInt(place, 10));
}

/**
 * The innermost block that holds a line, or else the heading that an anchor names.
 * @param {HTMLElement} body
 * @param {{line?: string, anchor?: string}} place
 * @returns {HTMLElement | undefined}
 */
export function findBlock(body, { line, anchor }) {
  const number = Number(line ?? anchor?.match(/^L(\d+)/)?.[1]);
  if (number) {
    return [...body.querySelectorAll("[data-sourcepos]:not(ul, ol, li > p, th, td)")].findLast((block) => {
      const [first, last] = linesOf(block);
      return first <= number && number <= last;
    });
  }
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return [...body.querySelectorAll("h1, h2, h3, h4, h5, h6")]
    .filter((title) => !title.closest(".embed"))
    .find((title) => anchor && letters(title.textContent) === letters(anchor));
}
