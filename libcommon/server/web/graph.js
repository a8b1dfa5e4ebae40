// The graph of all notes, of the digest, or of what lies around one note.

import { address } from "./address.js";
import { call } from "./api.js";
import { diagram } from "./diagram.js";
import { h } from "./dom.js";
import { ownEntries } from "./folders.js";
import { counted, stem } from "./format.js";
import { emptyState, heading, noteLink, tabs } from "./parts.js";
import { KINDS, isInDigest, kindOf } from "./workspace.js";

const CENTRE_RADIUS = 15;
const FOLDER_COLOURS = 5;
const EXTENTS = { all: "All notes", digest: "Digest", sources: "With sources" };

// The largest of the user's own folders get colours of their own.
function colouring(paths) {
  const folderOf = (path) => kindOf(path) === "other" && path.includes("/") && path.split("/")[0];
  const sizes = new Map();
  for (const folder of paths.map(folderOf).filter(Boolean)) sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
  const largest = [...sizes.keys()].sort((a, b) => sizes.get(b) - sizes.get(a)).slice(0, FOLDER_COLOURS);
  const colours = new Map(largest.map((folder, index) => [folder, `folder${index + 1}`]));
  return {
    colourOf: (path) => colours.get(folderOf(path)) ?? kindOf(path),
    legend: {
      ...Object.fromEntries([...colours].map(([folder, colour]) => [colour, folder])),
      ...KINDS,
      other: largest.length ? "Other" : KINDS.other,
    },
  };
}

async function extentOf({ path, show, sources }, signal) {
  if (path || Object.hasOwn(EXTENTS, show)) return show;
  if (sources) return "sources";
  return (await ownEntries(signal)).isVault ? "all" : "digest";
}

async function loadGraph({ path, depth = 1, show }, signal) {
  const { answer } = await (path
    ? call("traverse", { path: [path], depth: Number(depth) }, signal)
    : call("graph_snapshot", show === "all" ? { all: true } : {}, signal));
  const drawn = answer.nodes.filter((node) => path || (node.indexed && (show !== "digest" || isInDigest(node.path))));
  const { colourOf, legend } = colouring(drawn.map((node) => node.path));
  const nodes = drawn
    .map((node) => ({
      id: node.id,
      label: node.name || stem(node.path),
      description: node.description || node.path,
      colour: colourOf(node.path),
      radius: node.path === path ? CENTRE_RADIUS : undefined,
    }));
  const ids = new Set(nodes.map(({ id }) => id));
  return { nodes, legend, edges: answer.edges.filter(({ source, target }) => ids.has(source) && ids.has(target)) };
}

function extentTabs({ path, depth = "1", show }) {
  if (path) {
    return tabs("How far", ["1", "2", "3"].map((steps) => ({
      text: counted(Number(steps), "step"), href: address("graph", { path, depth: steps }), isCurrent: steps === depth,
    })));
  }
  return tabs("What to draw", Object.entries(EXTENTS).map(([extent, text]) =>
    ({ text, href: address("graph", { show: extent }), isCurrent: extent === show })));
}

// Also the way through the graph by keyboard: Enter opens the note that was found.
function finder(nodes, reveal, choose) {
  const input = h("input", { type: "search", "aria-label": "Find a note in the graph", placeholder: "Find a note" });
  const found = () => {
    const words = input.value.trim().toLowerCase();
    return nodes.filter(({ label }) => words && label.toLowerCase().includes(words))
      .sort((a, b) => a.label.length - b.label.length)[0];
  };
  input.addEventListener("input", () => reveal(found()));
  input.addEventListener("keydown", (event) => event.key === "Enter" && found() && choose(found()));
  return input;
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function graphView({ params: given, signal }) {
  const params = { ...given, show: await extentOf(given, signal) };
  const { nodes, edges, legend } = await loadGraph(params, signal);
  if (!nodes.length) {
    return h("div.page", heading("Graph", null, extentTabs(params)), emptyState("Nothing to draw yet",
      params.show === "all"
        ? "Notes and their links appear here."
        : "The digest’s notes and their links appear here after the first dream.",
      h("a.button", { href: address("today") }, "Go to Today")));
  }
  const size = `${counted(nodes.length, "note")}, ${counted(edges.length, "link")}`;
  const choose = ({ id }) => (location.hash = address("note", { path: id }));
  const { element, reveal } = diagram({ title: `A graph of ${size}`, nodes, edges, legend, choose }, signal);
  const centre = nodes.find(({ id }) => id === params.path);
  return h("div.page.full",
    heading("Graph", centre ? [`${size} around `, noteLink(centre.id, centre.label)] : size,
      finder(nodes, reveal, choose), extentTabs(params)),
    element);
}
