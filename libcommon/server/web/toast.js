// A passing message about what an action did.

import { address } from "./address.js";
import { fill, h } from "./dom.js";

const SHOWN_MS = 8000;
const box = document.querySelector("#toast");
let timer;

/**
 * @param {string} text
 * @param {{undo?: () => Promise<void>, path?: string, isProblem?: boolean}} [options] `path` is a note to offer; a
 *   problem stays until it is closed
 */
export function toast(text, { undo, path, isProblem } = {}) {
  const close = () => fill(box);
  clearTimeout(timer);
  fill(box, h("div", { class: isProblem && "failed" },
    h("span", text),
    path && h("a", { href: address("note", { path }), onclick: close }, "Open"),
    undo && h("button", { onclick: action(() => (close(), undo())) }, "Undo"),
    h("button", { "aria-label": "Close this message", onclick: close }, "×")));
  if (!isProblem) timer = setTimeout(close, SHOWN_MS);
}

/**
 * A handler for a control, which runs once at a time and reports its failure.
 * @param {(event: Event) => Promise<unknown>} work
 * @returns {(event: Event) => Promise<void>}
 */
export function action(work) {
  let isRunning = false;
  return async (event) => {
    event.preventDefault();
    if (isRunning) return;
    const control = event.currentTarget;
    isRunning = true;
    control.ariaBusy = "true";
    try {
      await work(event);
    } catch (error) {
      toast(error.message, { isProblem: true });
    } finally {
      isRunning = false;
      control.ariaBusy = null;
    }
  };
}
