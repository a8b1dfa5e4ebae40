// The graph of the digest, or of what lies around one note.

import { address } from "./address.js";
import { call } from "./api.js";
import { diagram } from "./diagram.js";
import { h } from "./dom.js";
import { counted, stem } from "./format.js";
import { emptyState, heading, noteLink, tabs } from "./parts.js";
import { KINDS, isInDigest, kindOf } from "./workspace.js";

const CENTRE_RADIUS = 15;

async function loadGraph({ path, depth = 1, sources }, signal) {
  const { answer } = await (path
    ? call("traverse", { path: [path], depth: Number(depth) }, signal)
    : call("graph_snapshot", {}, signal));
  const nodes = answer.nodes
    .filter((node) => path || (node.indexed && (sources || isInDigest(node.path))))
    .map((node) => ({
      id: node.id,
      label: node.name || stem(node.path),
      description: node.description || node.path,
      colour: kindOf(node.path),
      radius: node.path === path ? CENTRE_RADIUS : undefined,
    }));
  const ids = new Set(nodes.map(({ id }) => id));
  return { nodes, edges: answer.edges.filter(({ source, target }) => ids.has(source) && ids.has(target)) };
}

function extentTabs({ path, depth = "1", sources }) {
  if (path) {
    return tabs("How far", ["1", "2", "3"].map((steps) => ({
      text: counted(Number(steps), "step"), href: address("graph", { path, depth: steps }), isCurrent: steps === depth,
    })));
  }
  return tabs("What to draw", [
    { text: "Digest", href: address("graph"), isCurrent: !sources },
    { text: "With sources", href: address("graph", { sources: 1 }), isCurrent: Boolean(sources) },
  ]);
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
export async function graphView({ params, signal }) {
  const { nodes, edges } = await loadGraph(params, signal);
  if (!nodes.length) {
    return h("div.page", heading("Graph"), emptyState("Nothing to draw yet",
      "The digest’s notes and their links appear here after the first dream.",
      h("a.button", { href: address("today") }, "Go to Today")));
  }
  const size = `${counted(nodes.length, "note")}, ${counted(edges.length, "link")}`;
  const choose = ({ id }) => (location.hash = address("note", { path: id }));
  const { element, reveal } = diagram({ title: `A graph of ${size}`, nodes, edges, legend: KINDS, choose }, signal);
  const centre = nodes.find(({ id }) => id === params.path);
  return h("div.page.full",
    heading("Graph", centre ? [`${size} around `, noteLink(centre.id, centre.label)] : size,
      finder(nodes, reveal, choose), extentTabs(params)),
    element);
}
