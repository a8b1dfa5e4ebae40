// One change to the digest: its word diff beside its evidence.

import { h } from "./dom.js";
import { capitalised, formatTime } from "./format.js";
import { actionBadge, inlineText, noteLink, section } from "./parts.js";

const TAG_OF_PART = { same: "span", gone: "del", new: "ins" };

// The comments after a note's sources hold ids for the program, and are shown only if nothing else changed.
function withoutIds(parts) {
  const hidden = parts.map(({ text }) => text).join("").match(/ ?<!-- backs [^>]*-->/);
  if (!hidden) return parts;
  let start = 0;
  const rest = parts.map(({ kind, text }) => {
    const from = Math.max(0, hidden.index - start);
    const to = Math.max(0, hidden.index + hidden[0].length - start);
    start += text.length;
    return { kind, text: text.slice(0, from) + text.slice(to) };
  });
  const hasChange = (some) => some.some(({ kind, text }) => kind !== "same" && text);
  return hasChange(parts) && !hasChange(rest) ? parts : rest;
}

function fileDiff({ path, lines }, canOpen) {
  // Blank lines are not listed, so one missing number is no gap.
  const followsGap = (index) => lines[index - 1]?.number && lines[index].number > lines[index - 1].number + 2;
  return h("div.diff",
    h("header", canOpen ? noteLink(path) : path),
    lines.map(({ number, parts }, index) =>
      h(followsGap(index) ? "div.line.gap" : "div.line",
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
        h("span", change.model && change.model !== "none" ? change.model : change.author),
        h("code", change.commit.slice(0, 7))),
      h("div.controls.small", controls)),
    h("h2", inlineText(change.summary ?? change.paths.join(", "))),
    change.reason && change.branch && h("p.notice", h("strong", "Held for review. "), capitalised(change.reason)),
    h("div.beside",
      section("Change", change.words.map((file) => fileDiff(file, exists))),
      section("Evidence", evidence(change))));
}
