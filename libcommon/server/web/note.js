// One note, with what links to it.

import { address } from "./address.js";
import { call } from "./api.js";
import { h } from "./dom.js";
import { descriptionOf, formatDay, stem } from "./format.js";
import { heading, inlineText, kindBadge, longList, noteLink, section, tagList } from "./parts.js";
import { findBlock, loadImage, prose } from "./prose.js";
import { whyPanel } from "./why.js";
import { isInDigest, kindOf } from "./workspace.js";

const PICTURE = /\.(png|jpe?g|gif|webp|bmp)$/i;
const SHOWN_ELSEWHERE = ["name", "description", "memory_tags", "tags"];
const BOOKKEEPING = ["source_hash", "note_hash", "written_through"];

function pictureView(path, signal) {
  const image = h("img", { "data-path": path, alt: stem(path) });
  loadImage(image, signal);
  return h("div.page", heading(stem(path), path), h("div.prose", image));
}

function backlinks(links) {
  if (!links.length) return section("Linked from", h("p.muted", "No note links here."));
  return section("Linked from", h("div.backlinks", longList(links, ({ path, name }) =>
    h(`li.kind.${kindOf(path)}`, { title: path }, noteLink(path, name || stem(path))), 12)));
}

function properties(fields) {
  const entries = Object.entries(fields).filter(([key]) => ![...SHOWN_ELSEWHERE, ...BOOKKEEPING].includes(key));
  return entries.length > 0 && section("Properties", h("dl.properties", entries.map(([key, value]) => [
    h("dt", key.replaceAll("_", " ")),
    h("dd", inlineText(typeof value === "string" ? value : JSON.stringify(value))),
  ])));
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function noteView(page) {
  if (PICTURE.test(page.params.path)) return pictureView(page.params.path, page.signal);
  const note = (await call("render", { path: page.params.path ?? "" }, page.signal)).answer;
  const { path } = note;
  const body = prose(note, page.signal);
  const ownTitle = body.querySelector(":scope > h1:first-child");
  ownTitle?.remove();

  const isMarkdown = path.endsWith(".md");
  const edit = h("a.button", { href: address("edit", { path }), "aria-keyshortcuts": "e" }, "Edit");
  if (isMarkdown) page.keys.e = () => edit.click();
  page.onShown = () => {
    const target = findBlock(body, page.params);
    target?.classList.add("target");
    target?.scrollIntoView({ block: "nearest" });
  };
  return h("div.page",
    h("div.toolbar",
      h("p.meta", kindBadge(path), h("span", path)),
      h("div.controls.small",
        h("a.button", { href: address("graph", { path }) }, "Graph"),
        isInDigest(path) && h("a.button", { href: address("review", { tab: "history", path }) }, "History"),
        isMarkdown && edit)),
    h("div.columns.reading",
      h("article",
        h("header.title",
          h("h1", ownTitle?.textContent || note.name || stem(path)),
          note.description && h("p.lead", descriptionOf(note)),
          h("div.meta", note.date && h("span", formatDay(note.date)), tagList(note.tags))),
        body),
      h("aside", { "aria-label": "About this note" },
        isInDigest(path) && whyPanel(body, path, page),
        backlinks(note.backlinks),
        properties(note.fields))));
}
