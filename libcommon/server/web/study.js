// Study: the learner's graphs of knowledge and of errors, and the week's plan.

import { address, amendAddress } from "./address.js";
import { call } from "./api.js";
import { diagram } from "./diagram.js";
import { fill, h } from "./dom.js";
import { capitalised, counted, formatDay } from "./format.js";
import { emptyState, heading, section, tabs } from "./parts.js";

const PIXELS_PER_SIZE = 0.2;
const WEAK = 0.5;
const LEGEND = {
  weak: "Needs work",
  learning: "Learning",
  mastered: "Mastered",
  untested: "Not tested",
  recurring: "Recurring error",
  occasional: "Occasional error",
  point: "Knowledge point",
};

function standingOf(node) {
  if (node.type === "error_pattern") return node.repeated || node.error_count > 1 ? "recurring" : "occasional";
  if (node.mastered) return "mastered";
  if (node.tested === false) return "untested";
  return node.mastery < WEAK ? "weak" : "learning";
}

function share(name, value) {
  return h(name === "Mastery" ? "label.usage" : "label.usage.adverse",
    h("span.figure", h("span", name), h("span.muted", `${Math.round(value * 100)}%`)),
    h("progress", { value, max: 1 }));
}

function facts(node) {
  const standing = standingOf(node);
  const example = node.classic_example || node.examples?.[0]?.text;
  return [
    h("p.meta", h(`span.kind.${standing}`, LEGEND[standing]), h("span", `Last seen ${formatDay(node.last_seen)}`)),
    node.type === "error_pattern"
      ? [share("Severity", node.severity), h("p.muted", `Made on ${counted(node.error_count, "day")}`)]
      : node.tested && [share("Mastery", node.mastery), share("Risk", node.risk),
        h("p.muted", `${node.right} right, ${node.wrong} wrong`)],
    node.notes && h("p", node.notes),
    example && h("p.excerpt", example),
    node.correction_suggestions?.map((text) => h("p", h("strong", "To mend it: "), text)),
  ];
}

async function loadGraph(graph, signal) {
  const { answer } = await call("study_graph", { graph }, signal);
  return { nodes: answer.nodes ?? [], edges: answer.edges ?? [] };
}

function explorer(page, { nodes, edges }, points) {
  const linked = points.filter(({ id }) => edges.some(({ target }) => target === id));
  const records = [...nodes, ...linked];
  const details = h("div.facts");
  const picker = h("select", { "aria-label": "The topic to describe", onchange: () => choose({ id: picker.value }) },
    records.map(({ id, label }) => h("option", { value: id }, label)));
  function choose({ id }) {
    const record = records.find((candidate) => candidate.id === id) ?? records[0];
    picker.value = record.id;
    amendAddress({ node: id });
    fill(details, facts(record));
  }
  const drawn = records.map((node) => ({
    id: node.id,
    label: node.label,
    description: LEGEND[standingOf(node)],
    colour: linked.includes(node) ? "point" : standingOf(node),
    radius: linked.includes(node) ? 6 : node.display_size * PIXELS_PER_SIZE,
  }));
  choose({ id: page.params.node });
  const title = `A graph of ${counted(records.length, "topic")}`;
  return h("div.columns.explorer",
    diagram({ title, nodes: drawn, edges, legend: LEGEND, choose }, page.signal).element,
    h("aside.card", { "aria-label": "Topic" }, picker, details));
}

function weekPlan(reviews) {
  if (!reviews.length) return emptyState("Nothing is due this week", "A topic returns when it is about to fade.");
  return [...new Set(reviews.map(({ date }) => date))].map((day) => h("section.day",
    h("h2", formatDay(day, { weekday: "long" }), h("span.muted", formatDay(day))),
    h("ul.rows", reviews.filter(({ date }) => date === day).map(({ label, reason }) =>
      h("li.row", h("h3", label), h("p.muted", capitalised(reason)))))));
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function studyView(page) {
  const ofErrors = page.params.graph === "error";
  const [knowledge, errors, week] = await Promise.all([
    loadGraph("knowledge", page.signal), loadGraph("error", page.signal), call("study_weekly", {}, page.signal),
  ]);
  if (!knowledge.nodes.length && !errors.nodes.length) {
    return h("div.page", heading("Study"), emptyState("No study is recorded",
      "Add a tutoring conversation or graded results, to see what is known, what goes wrong and what to review.",
      h("pre", "reme-study add results.csv")));
  }
  const graph = ofErrors ? errors : knowledge;
  return h("div.page",
    heading("Study", ofErrors ? "Larger errors are graver or more frequent" : "Larger topics matter more",
      tabs("Graphs", [
        { text: "Knowledge", href: address("study"), isCurrent: !ofErrors },
        { text: "Errors", href: address("study", { graph: "error" }), isCurrent: ofErrors },
      ])),
    graph.nodes.length
      ? explorer(page, graph, ofErrors ? knowledge.nodes : [])
      : emptyState("This graph is empty", "It grows with each lesson and result."),
    section("The week’s plan", weekPlan(week.metadata.records)));
}
