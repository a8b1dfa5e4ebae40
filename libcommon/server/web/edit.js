// Edits a note's Markdown, and never saves over a change that was made meanwhile without asking.

import { address } from "./address.js";
import { call } from "./api.js";
import { fill, h } from "./dom.js";
import { stem } from "./format.js";
import { heading } from "./parts.js";
import { action, toast } from "./toast.js";

// Unsaved text by path, with the file that it started from, so that leaving the view loses nothing.
const drafts = new Map();

addEventListener("beforeunload", (event) => {
  if (drafts.size) event.preventDefault();
});

async function load(path) {
  const { answer, metadata } = await call("load", { path });
  return { text: answer.replaceAll("\r\n", "\n"), usesCrLf: answer.includes("\r\n"), mtime: metadata.mtime };
}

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

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function editView(page) {
  const { path = "" } = page.params;
  const draft = drafts.get(path);
  const base = draft?.base ?? (await load(path));
  const editor = h("textarea.editor", { "aria-label": "The note’s Markdown", spellcheck: "false" });
  const notice = h("div");
  editor.value = draft?.text ?? base.text;

  function leave() {
    drafts.delete(path);
    if (!page.signal.aborted) location.hash = address("note", { path });
  }

  async function save(mtime) {
    const content = base.usesCrLf ? editor.value.replaceAll("\n", "\r\n") : editor.value;
    editor.readOnly = true; // What is typed from here on would not be saved.
    try {
      await call("save", { path, content, expected_mtime: mtime });
    } catch (error) {
      editor.readOnly = false;
      if (error.metadata?.code !== "file_conflict") throw error;
      const current = error.metadata.current_mtime ? await load(path) : null;
      fill(notice, conflictNotice(base, current, { overwrite: action(() => save(current?.mtime)), discard: leave }));
      scrollTo(0, 0);
      return;
    }
    toast("Saved.");
    leave();
  }

  editor.addEventListener("input", () => {
    if (editor.value === base.text) drafts.delete(path);
    else drafts.set(path, { base, text: editor.value });
  });
  const form = h("form.page", { onsubmit: action(() => save(base.mtime)) },
    heading(`Edit ${stem(path)}`, draft ? `${path}, with your unsaved changes` : path,
      h("button", { type: "button", onclick: leave }, "Cancel"),
      h("button.primary", { "aria-keyshortcuts": "Control+S" }, "Save")),
    notice,
    editor);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit();
  });
  page.onShown = () => editor.focus({ preventScroll: true });
  return form;
}
