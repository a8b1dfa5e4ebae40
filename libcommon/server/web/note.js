// One note, with what links to it.

import { address } from "./address.js";
import { call } from "./api.js";
import { h } from "./dom.js";
import { crumbs } from "./folders.js";
import { descriptionOf, formatDay, stem } from "./format.js";
import { heading, kindBadge, longList, noteLink, section, tagList } from "./parts.js";
import { findBlock, loadImage, prose, proseOf, reveal } from "./prose.js";
import { whyPanel } from "./why.js";
import { isInDigest, kindOf } from "./workspace.js";

const PICTURE = /\.(png|jpe?g|gif|webp|bmp|svg)$/i;
const LINK = /^(\[\[.+\]\]|https?:\/\/[^\s<>]+)$/;
const SHOWN_ELSEWHERE = ["name", "description", "memory_tags", "tags"];
const BOOKKEEPING = ["source_hash", "note_hash", "written_through"];

function pictureView(path, signal) {
  const image = h("img", { "data-path": path, alt: stem(path) });
  loadImage(image, signal);
  return h("div.page", heading(stem(path), crumbs(path)), h("div.prose", image));
}

function backlinks(links) {
  if (!links.length) return section("Linked from", h("p.muted", "No note links here."));
  return section("Linked from", h("div.backlinks", longList(links, ({ path, name }) =>
    h(`li.kind.${kindOf(path)}`, { title: path }, noteLink(path, name || stem(path))), 12)));
}

function valuesOf(field) {
  return [field].flat().filter((value) => value !== null && value !== "")
    .map((value) => (typeof value === "object" ? JSON.stringify(value) : String(value)));
}

// The server knows which note a link's name means.
async function properties(fields, signal) {
  const entries = Object.entries(fields).map(([key, field]) => [key, valuesOf(field)])
    .filter(([key, values]) => values.length && ![...SHOWN_ELSEWHERE, ...BOOKKEEPING].includes(key));
  const linking = entries.flatMap(([, values]) => values).filter((value) => LINK.test(value));
  const rendered = await proseOf(linking.map((value) => (value.startsWith("[[") ? value : `<${value}>`)), signal);
  return entries.length > 0 && section("Properties", h("dl.properties", entries.map(([key, values]) => [
    h("dt", key.replaceAll("_", " ")),
    h("dd", values.map((value) => (LINK.test(value) ? rendered.shift() : h("div", value)))),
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

  // A note that is all properties, as many in a vault are, has them in place of its text.
  const isBare = !body.children.length;
  const fields = await properties(note.fields, page.signal);

  const isMarkdown = path.endsWith(".md");
  const edit = h("a.button", { href: address("edit", { path }), "aria-keyshortcuts": "e" }, "Edit");
  if (isMarkdown) page.keys.e = () => edit.click();
  page.onShown = () => {
    const target = findBlock(body, page.params);
    if (target) reveal(target);
  };
  return h("div.page",
    h("div.toolbar",
      h("p.meta", kindBadge(path), crumbs(path)),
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
        isBare ? fields || h("p.muted.section", "This note has no text yet.") : body),
      h("aside", { "aria-label": "About this note" },
        isInDigest(path) && whyPanel(body, path, page),
        backlinks(note.backlinks),
        !isBare && fields)));
}
