// The ways into the notes: their folders, a timeline of days, and the digest by bucket.

import { address } from "./address.js";
import { call } from "./api.js";
import { h } from "./dom.js";
import { folderListing, ownEntries } from "./folders.js";
import { formatDay } from "./format.js";
import { emptyState, heading, longList, noteRow, tabs, tagList } from "./parts.js";
import { KINDS, isInDigest, kindOf } from "./workspace.js";

const DAYS_A_PAGE = 14;
const SOURCES = { conversation: "From a conversation", document: "From a document", hand: "Written by hand" };

function nothingYet(title, explanation) {
  return emptyState(title, explanation, h("a.button", { href: address("today") }, "Go to Today"));
}

function daySection({ date, notes }) {
  return h("section.day",
    h("h2", formatDay(date), h("span.muted", formatDay(date, { weekday: "long" }))),
    longList(notes, (note) => noteRow(note, h("div.meta", h("span", SOURCES[note.source]), tagList(note.tags)))));
}

async function timeline({ params: { before }, signal }) {
  const { days, more } = (await call("timeline", { before, limit: DAYS_A_PAGE }, signal)).answer;
  if (!days.length) return nothingYet("No daily notes", "Each conversation or document becomes a note under its day.");
  return [
    days.map(daySection),
    h("div.controls.paging",
      before && h("a.button", { href: address("notes", { tab: "timeline" }) }, "Latest days"),
      more && h("a.button", { href: address("notes", { tab: "timeline", before: days.at(-1).date }) }, "Earlier days")),
  ];
}

async function digest({ signal }) {
  const notes = (await call("graph_snapshot", {}, signal)).answer.nodes
    .filter((node) => node.indexed && isInDigest(node.path))
    .sort((a, b) => a.name.localeCompare(b.name));
  if (!notes.length) return nothingYet("The digest is empty", "A dream distils the daily notes into lasting ones.");
  return Object.entries(KINDS).map(([kind, name]) => {
    const own = notes.filter((note) => kindOf(note.path) === kind);
    return own.length > 0 && h("section.day",
      h("h2", h(`span.kind.${kind}`, name), h("span.muted", own.length.toLocaleString("en"))),
      longList(own, noteRow));
  });
}

const TABS = {
  folders: { text: "Folders", subtitle: "Every file, where it is kept", draw: folderListing },
  timeline: { text: "Timeline", subtitle: "What was said and read, day by day", draw: timeline },
  digest: { text: "Digest", subtitle: "What lasts, distilled from the days", draw: digest },
};

async function tabOf({ params: { tab, before }, signal }) {
  if (Object.hasOwn(TABS, tab)) return tab;
  return !before && (await ownEntries(signal)).isVault ? "folders" : "timeline";
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function notesView(page) {
  const current = await tabOf(page);
  return h("div.page",
    heading("Notes", TABS[current].subtitle, tabs("Notes", Object.entries(TABS).map(([tab, { text }]) =>
      ({ text, href: address("notes", { tab }), isCurrent: tab === current })))),
    await TABS[current].draw(page));
}
