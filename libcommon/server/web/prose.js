// Puts a rendered note into the page. This is the only place where a string is parsed as HTML.

import { address } from "./address.js";
import { call } from "./api.js";
import { h } from "./dom.js";
import { kindOf } from "./workspace.js";

function connectLink(link, ownPath) {
  const href = link.getAttribute("href") ?? "";
  if (link.matches(".missing")) {
    link.title = `${link.dataset.path} does not exist`;
  } else if (link.matches(".wikilink")) {
    link.href = address("note", { path: link.dataset.path || ownPath, anchor: link.dataset.anchor });
  } else if (href.startsWith("#")) {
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
 * @param {AbortSignal} signal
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
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function prose(note, signal) {
  const body = h(`div.prose.${kindOf(note.path)}`);
  body.innerHTML = note.html;
  for (const link of body.querySelectorAll("a")) connectLink(link, note.path);
  for (const image of body.querySelectorAll("img[data-path]")) loadImage(image, signal);
  return body;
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
    return [...body.querySelectorAll("[data-sourcepos]:not(ul, ol, li > p)")].findLast((block) => {
      const [first, last] = linesOf(block);
      return first <= number && number <= last;
    });
  }
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return [...body.querySelectorAll("h1, h2, h3, h4, h5, h6")]
    .find((title) => anchor && letters(title.textContent) === letters(anchor));
}
