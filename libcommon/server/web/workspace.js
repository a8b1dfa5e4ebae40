// What the server last said of the workspace as a whole.

import { call } from "./api.js";

/** The answer of the `overview` job. */
export const overview = {};

/** The kinds of file, which are also the names of their colours. */
export const KINDS = {
  wiki: "Wiki",
  procedure: "Procedure",
  personal: "Personal",
  daily: "Daily note",
  resource: "Document",
  session: "Conversation",
  other: "Note",
};

/** @returns {Promise<void>} once `overview` and the sidebar are up to date */
export async function refreshOverview() {
  Object.assign(overview, (await call("overview")).answer);
  const badge = document.querySelector("#held");
  badge.textContent = overview.pending.held;
  badge.hidden = !overview.pending.held;
  const folder = document.querySelector("#workspace");
  folder.textContent = overview.workspace.split("/").slice(-2).join("/");
  folder.title = overview.workspace;
}

/**
 * @param {string} path
 * @returns {keyof KINDS}
 */
export function kindOf(path) {
  const { digest, daily, resource } = overview.folders;
  const folders = {
    wiki: `${digest}/wiki`,
    procedure: `${digest}/procedure`,
    personal: `${digest}/personal`,
    daily,
    resource,
    session: "session",
  };
  return Object.keys(folders).find((kind) => path.startsWith(`${folders[kind]}/`)) ?? "other";
}

/**
 * @param {string} path
 * @returns {boolean}
 */
export function isInDigest(path) {
  return path.startsWith(`${overview.folders.digest}/`);
}
