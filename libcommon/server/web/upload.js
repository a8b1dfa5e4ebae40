// Takes files that are dropped anywhere on the page, or chosen, and says what became of each.

import { call } from "./api.js";
import { fill, h } from "./dom.js";
import { capitalised } from "./format.js";
import { noteLink } from "./parts.js";

const DEFAULT_BODY_BYTES = 16 << 20;
const ENVELOPE_BYTES = 512;
const OUTCOMES = {
  created: ["good", "Added"],
  updated: ["good", "Updated"],
  unchanged: ["plain", "Already here"],
  skipped: ["soon", "Stored, not read"],
  waiting: ["soon", "Stored, to be read"],
};

const tray = document.querySelector("#uploads");
const list = tray.querySelector("ul");
let queue = Promise.resolve();
let onAdded;

// Base64 makes four bytes of three.
async function largestFile() {
  const config = await call("app_config").then(({ answer }) => answer, () => ({}));
  return ((Number(config.service?.max_body_bytes) || DEFAULT_BODY_BYTES) - ENVELOPE_BYTES) * 0.75;
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(file.size ? reader.result.slice(reader.result.lastIndexOf(",") + 1) : "");
    reader.onerror = () => reject(new Error("The browser cannot read it. If it is a folder, drop the files in it."));
    reader.readAsDataURL(file);
  });
}

async function send(file, limit, show) {
  const tooLarge = () => show("urgent", "Too large", "It is more than this page can send. In a terminal, ",
    h("code", "reme-resource add"), " takes it.");
  if (file.size > limit) return tooLarge();
  show("plain", "Reading…");
  try {
    const { answer } = await call("upload", { name: file.name, content: await base64Of(file) });
    show(...(OUTCOMES[answer.action] ?? ["plain", answer.action]),
      answer.reason && h("span", capitalised(answer.reason), " "),
      answer.note ? noteLink(answer.note, "Open its note") : h("span", `It is at ${answer.path}.`));
  } catch (error) {
    if (error.metadata?.status === 413) tooLarge();
    else show("urgent", "Failed", error.message);
  }
}

// One at a time, in the order given.
function upload(files) {
  if (!files.length) return;
  const limit = largestFile();
  tray.hidden = false;
  for (const file of files) {
    const row = list.appendChild(h("li"));
    const show = (tone, outcome, ...details) => fill(row,
      h("div.figure", h("strong", file.name), h(`span.badge.${tone}`, outcome)),
      details.length > 0 && h("p.muted", details));
    show("plain", "In line");
    queue = queue.then(async () => send(file, await limit, show));
  }
  list.lastChild.scrollIntoView({ block: "nearest" });
  queue.then(onAdded);
}

/** @returns {HTMLElement} an invitation to drop files, with a button to choose them */
export function dropZone() {
  const chooser = h("input", { type: "file", multiple: true, hidden: true, "aria-label": "Files to add" });
  chooser.addEventListener("change", () => {
    upload([...chooser.files]);
    chooser.value = "";
  });
  return h("div.dropzone",
    h("div", h("h2", "Files"), h("p.muted", "Drop documents anywhere on the page. Each is kept, and gets a note.")),
    chooser,
    h("button", { onclick: () => chooser.click() }, "Choose files"));
}

/** @param {() => void} afterwards runs when a batch of files is through */
export function watchDrops(afterwards) {
  onAdded = afterwards;
  const veil = document.querySelector("#veil");
  let isFromPage = false;
  const onFiles = (type, act) => document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (!isFromPage) act(event);
  });
  // A picture that is dragged within the page comes as a file too.
  document.addEventListener("dragstart", () => (isFromPage = true));
  document.addEventListener("dragend", () => (isFromPage = false));
  for (const type of ["dragenter", "dragover"]) onFiles(type, () => (veil.hidden = false));
  onFiles("dragleave", (event) => (veil.hidden ||= !event.relatedTarget));
  onFiles("drop", (event) => {
    veil.hidden = true;
    upload([...event.dataTransfer.files]);
  });
  veil.addEventListener("pointermove", () => (veil.hidden = true));
  tray.querySelector("button").addEventListener("click", () => {
    tray.hidden = true;
    queue.then(() => tray.hidden && fill(list));
  });
}
