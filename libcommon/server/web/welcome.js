// What an empty workspace shows.

import { h } from "./dom.js";
import { heading } from "./parts.js";
import { thoughtForm } from "./thought.js";
import { dropZone } from "./upload.js";

const WAYS = [
  ["Connect your coding agent", "Its conversations are kept, and recalled when they matter.",
    "reme-hook install claude"],
  ["Add a conversation", "Messages in JSON, each with a role and a content.", "reme-memory add chat.jsonl"],
  ["Add a document", "It is written up as a daily note.", "reme-resource add report.pdf"],
];

/** @type {(page: import("./main.js").Page) => HTMLElement} */
export function welcome(page) {
  return h("div.page.narrow",
    heading("Your memory is empty",
      "Conversations and documents become daily notes. Each night, a dream distils those into lasting ones."),
    thoughtForm("Begin with one thing worth remembering", page.reload),
    dropZone(),
    h("h2.label", "Or from a terminal"),
    h("ul.rows", WAYS.map(([title, effect, command]) =>
      h("li.row", h("h3", title), h("p.muted", effect), h("pre", command)))));
}
