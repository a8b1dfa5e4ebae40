// The ways to add something: a thought, a note or files.

import { address } from "./address.js";
import { fill, h } from "./dom.js";
import { save } from "./files.js";
import { ownEntries } from "./folders.js";
import { heading, noteLink, saveOnControlS } from "./parts.js";
import { thoughtForm } from "./thought.js";
import { action, toast } from "./toast.js";
import { dropZone } from "./upload.js";

// What some system refuses in a file's name, or a wikilink could not name.
const UNFIT = /[\\/:*?"<>|#^[\]\p{Cc}]/gu;

// What was typed, so that leaving the view loses nothing.
let draft = {};

addEventListener("beforeunload", (event) => {
  if (draft.text) event.preventDefault();
});

// As in Obsidian, the title is the file's name. It is a heading too only if the name cannot hold it.
function noteFrom(values) {
  const title = values.title.trim().replace(/\.md$/i, "");
  const name = title.replace(UNFIT, " ").replace(/\s+/g, " ").replace(/^[. ]+|[. ]+$/g, "");
  const folders = values.folder.split("/").map((part) => part.trim()).filter(Boolean);
  return {
    path: name && [...folders, `${name}.md`].join("/"),
    text: `${name === title ? "" : `# ${title}\n\n`}${values.text.trimEnd()}\n`,
  };
}

function noteForm(page, folders) {
  const field = (label, control) => h("label", label, control);
  const notice = h("div");
  const place = h("span.muted");
  const form = h("form.card.compose", { onsubmit: action(create), oninput: keepDraft, onkeydown: saveOnControlS },
    h("h2", "A note"),
    h("div.pair",
      field("Title", h("input", { name: "title", required: true, autocomplete: "off", value: draft.title })),
      field("Folder", h("input", {
        name: "folder", list: "folders", autocomplete: "off", placeholder: "The top of the workspace",
        value: page.params.folder ?? draft.folder,
      }))),
    h("datalist", { id: "folders" }, folders.map((path) => h("option", { value: path }))),
    field("Text", h("textarea", { name: "text", rows: 8, placeholder: "Markdown, with [[links]] to other notes" },
      draft.text)),
    notice,
    h("footer", place, h("button.primary", { "aria-keyshortcuts": "Control+S" }, "Add note")));

  function keepDraft() {
    draft = Object.fromEntries(new FormData(form));
    fill(place, noteFrom(draft).path);
    fill(notice);
  }

  async function create() {
    const { path, text } = noteFrom(draft);
    const refuse = (...words) => fill(notice, h("p.problem", { role: "alert" }, words));
    if (!path) return refuse("The title needs a letter or a digit.");
    try {
      await save(path, { text });
    } catch (error) {
      if (error.metadata?.code !== "file_conflict") return refuse(error.message);
      return refuse("There is a note ", noteLink(path), " already. Choose another title or folder.");
    }
    draft = { folder: draft.folder };
    toast("Added.");
    if (!page.signal.aborted) location.hash = address("note", { path });
  }

  keepDraft();
  return form;
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function addView(page) {
  const { folders } = await ownEntries(page.signal);
  const note = noteForm(page, folders.map(({ path }) => path));
  page.onShown = () => note.elements.title.focus({ preventScroll: true });
  return h("div.page.narrow",
    heading("Add"),
    note,
    thoughtForm("A quick thought, for today’s note"),
    dropZone());
}
