// One change to the digest: its word diff beside its evidence.

import { h } from "./dom.js";
import { capitalised, formatTime } from "./format.js";
import { actionBadge, inlineText, noteLink, section } from "./parts.js";

const TAG_OF_PART = { same: "span", gone: "del", new: "ins" };

// The comments after a note's sources hold ids for the program, and tell a reader nothing.
function withoutIds(parts) {
  const hidden = [...parts.map(({ text }) => text).join("").matchAll(/ ?<!-- backs [^>]*-->/g)][0];
  if (!hidden) return parts;
  let start = 0;
  return parts.map(({ kind, text }) => {
    const from = Math.max(0, hidden.index - start);
    const to = Math.max(0, hidden.index + hidden[0].length - start);
    start += text.length;
    return { kind, text: text.slice(0, from) + text.slice(to) };
  });
}

function fileDiff({ path, lines }, canOpen) {
  return h("div.diff",
    h("header", canOpen ? noteLink(path) : path),
    lines.map(({ number, parts }, index) =>
      h("div.line", { class: index > 0 && number > lines[index - 1].number + 1 && lines[index - 1].number && "gap" },
        h("span.number", { "aria-hidden": "true" }, number || ""),
        h("span", withoutIds(parts).map(({ kind, text }) => text && h(TAG_OF_PART[kind], text))))));
}

function evidence({ evidence: citations = [], author }) {
  if (!citations.length) return h("p.muted", `No quote backs this change, which ${author} made.`);
  return citations.map(({ source, quote }) => h("figure.evidence",
    quote && h("blockquote", inlineText(quote)),
    source && h("figcaption.meta", noteLink(source))));
}

/**
 * @param {any} change from the `review_show` job
 * @param {import("./dom.js").Child} controls
 * @returns {HTMLElement}
 */
export function changeDetail(change, controls) {
  const exists = !(change.action === "CREATE" && (change.branch || change.undone_by));
  return h("article.change.card",
    h("header",
      h("p.meta", actionBadge(change.action), h("span", formatTime(change.time)),
        h("span", change.model ?? change.author), h("code", change.commit.slice(0, 7))),
      h("div.controls.small", controls)),
    h("h2", inlineText(change.summary ?? change.paths.join(", "))),
    change.reason && change.branch && h("p.notice", h("strong", "Held for review. "), capitalised(change.reason)),
    h("div.beside",
      section("Change", change.words.map((file) => fileDiff(file, exists))),
      section("Evidence", evidence(change))));
}
