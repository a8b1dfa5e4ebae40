// Edits a note's Markdown, and never saves over a change that was made meanwhile without asking.

import { address } from "./address.js";
import { fill, h } from "./dom.js";
import { exists, load, save } from "./files.js";
import { stem } from "./format.js";
import { heading, saveOnControlS } from "./parts.js";
import { action, toast } from "./toast.js";

// Unsaved text by path, with the file that it started from, so that leaving the view loses nothing.
const drafts = new Map();

addEventListener("beforeunload", (event) => {
  if (drafts.size) event.preventDefault();
});

function linesOnlyIn(one, other) {
  const known = new Set(other.text.split("\n"));
  return one.text.split("\n").filter((line) => line.trim() && !known.has(line));
}

function theirChange(base, current) {
  const lines = [
    ...linesOnlyIn(base, current).map((line) => h("div", h("del", line))),
    ...linesOnlyIn(current, base).map((line) => h("div", h("ins", line))),
  ];
  if (!lines.length) return h("p", "The file still has the same lines, but for their order or spacing.");
  return h("pre", { tabindex: 0, "aria-label": "The other change" }, lines);
}

function conflictNotice(base, current, { overwrite, discard }) {
  return h("div.conflict", { role: "alert" },
    h("h2", current ? "This note changed while you were editing" : "This note was removed while you were editing"),
    h("p", "Nothing was saved, and your text is still below.", current && " This is what changed:"),
    current && theirChange(base, current),
    h("div.controls",
      h("button.danger", { type: "button", onclick: overwrite }, "Save mine anyway"),
      h("button", { type: "button", onclick: discard }, "Discard mine")));
}

/**
 * @param {import("./main.js").Page} page
 * @param {object} file
 * @param {string} file.path
 * @param {string} file.title
 * @param {string} file.back the address to go to afterwards
 * @param {string} [file.hint]
 * @param {string} [file.blank] the text to begin with, if the file need not exist
 * @param {(text: string) => number} [file.caretIn] where typing begins
 * @returns {Promise<HTMLElement>}
 */
export async function editor(page, { path, title, back, hint, blank, caretIn }) {
  const draft = drafts.get(path);
  const base = draft?.base ?? (blank && !(await exists(path)) ? { text: blank } : await load(path));
  const field = h("textarea.editor", { "aria-label": "The note’s Markdown", spellcheck: "false" });
  const notice = h("div");
  field.value = draft?.text ?? base.text;
  if (caretIn) field.selectionStart = field.selectionEnd = caretIn(field.value);

  function leave() {
    drafts.delete(path);
    if (!page.signal.aborted) location.hash = back;
  }

  async function saveOver(mtime) {
    field.readOnly = true; // What is typed from here on would not be saved.
    try {
      await save(path, { ...base, text: field.value, mtime });
    } catch (error) {
      field.readOnly = false;
      if (error.metadata?.code !== "file_conflict") throw error;
      const current = (await exists(path)) ? await load(path) : null;
      const overwrite = action(() => saveOver(current?.mtime));
      fill(notice, conflictNotice(base, current, { overwrite, discard: leave }));
      scrollTo(0, 0);
      return;
    }
    toast("Saved.");
    leave();
  }

  field.addEventListener("input", () => {
    if (field.value === base.text) drafts.delete(path);
    else drafts.set(path, { base, text: field.value });
  });
  page.onShown = () => field.focus({ preventScroll: true });
  return h("form.page", { onsubmit: action(() => saveOver(base.mtime)), onkeydown: saveOnControlS },
    heading(title, [hint && `${hint} · `, path, draft && ", with your unsaved changes"],
      h("button", { type: "button", onclick: leave }, "Cancel"),
      h("button.primary", { "aria-keyshortcuts": "Control+S" }, "Save")),
    notice,
    field);
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export function editView(page) {
  const { path = "" } = page.params;
  return editor(page, { path, title: `Edit ${stem(path)}`, back: address("note", { path }) });
}
