// The workspace's folders, the user's own among them.

import { address } from "./address.js";
import { call } from "./api.js";
import { h } from "./dom.js";
import { stem } from "./format.js";
import { emptyState, longList } from "./parts.js";
import { overview } from "./workspace.js";

/** @typedef {{path: string, name: string}} Entry */

const BATCH = 200;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

function folderAddress(folder) {
  return address("notes", { tab: "folders", folder });
}

// What ReMe keeps in a folder of its own.
function purposeOf(path) {
  const { daily, digest, resource } = overview.folders;
  return new Map([
    [daily, "ReMe’s daily notes"],
    [digest, "ReMe’s digest"],
    [resource, "Added documents"],
    ["session", "Conversations"],
    ["mem_session", "Chats"],
    ["memory", "Study"],
  ]).get(path);
}

async function entriesOf(path, signal) {
  const { answer } = await call("browse", path ? { path } : {}, signal);
  const sorted = (entries) => entries.sort((a, b) => byName(stem(a.path), stem(b.path)));
  const folders = sorted(answer.folders).sort((a, b) => Boolean(purposeOf(a.path)) - Boolean(purposeOf(b.path)));
  return { folders, files: sorted(answer.files) };
}

/**
 * The user's own folders and notes at the top of the workspace. There are none if `browse` is not served.
 * @param {AbortSignal} signal
 * @returns {Promise<{folders: Entry[], files: Entry[], isVault: boolean}>}
 */
export async function ownEntries(signal) {
  const all = await entriesOf("", signal).catch(() => ({ folders: [], files: [] }));
  const folders = all.folders.filter(({ path }) => !purposeOf(path));
  const files = all.files.filter(({ path }) => path.endsWith(".md"));
  return { folders, files, isVault: folders.length + files.length > 0 };
}

/**
 * A path in which each folder is a link.
 * @param {string} path
 * @returns {HTMLElement}
 */
export function crumbs(path) {
  const parts = path.split("/");
  return h("span.crumbs", parts.map((part, index) => (index === parts.length - 1
    ? part
    : [h("a", { href: folderAddress(parts.slice(0, index + 1).join("/")) }, part), h("span.slash", "/")])));
}

/**
 * @param {{folders: Entry[], files: Entry[]}} entries
 * @param {number} [batch] how many to show at first
 * @returns {HTMLElement}
 */
export function entryList({ folders, files }, batch = BATCH) {
  const links = [
    ...folders.map(({ path }) => h("a.folder", { href: folderAddress(path) },
      path.split("/").pop(), purposeOf(path) && h("span.muted", purposeOf(path)))),
    ...files.map(({ path }) => h("a.file", { href: address("note", { path }) }, stem(path))),
  ];
  return h("div.entries", longList(links, (link) => h("li", link), batch));
}

/** @type {(page: import("./main.js").Page) => Promise<import("./dom.js").Child>} */
export async function folderListing({ params: { folder = "" }, signal }) {
  const entries = await entriesOf(folder, signal);
  return [
    h("div.toolbar",
      h("nav.place", { "aria-label": "Folder" },
        folder ? [h("a", { href: folderAddress() }, "Workspace"), h("span.slash", "/"), crumbs(folder)] : "Workspace"),
      h("div.controls.small", h("a.button", { href: address("add", { folder }) }, "New note here"))),
    entries.folders.length + entries.files.length
      ? entryList(entries)
      : emptyState("This folder is empty", "Add a note to it."),
  ];
}
