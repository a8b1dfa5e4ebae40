// What agents are told: the rules for everywhere and for each project, and where a project's work was left.

import { address } from "./address.js";
import { call } from "./api.js";
import { h } from "./dom.js";
import { editor } from "./edit.js";
import { exists } from "./files.js";
import { counted, formatDay } from "./format.js";
import { emptyState, heading, inlineText, longList, noteLink, problem, section } from "./parts.js";
import { prose } from "./prose.js";

const HAND_OVERS = 30;
const NOT_RULES = ["Sources", "Superseded"];

function shortName(project) {
  return project.replace(/\/\.git$/, "").split("/").pop();
}

async function loadProjects({ params: { project = "" }, signal }) {
  const { rules, projects } = (await call("projects", {}, signal)).answer;
  const path = project ? projects.find(({ name }) => name === project)?.rules : rules;
  if (!path) throw new Error(`There is no project called “${project}”.`);
  return { project, path, names: projects.map(({ name }) => name) };
}

// Only a note with this kind is a list of rules.
function blankList(project) {
  const name = project ? `${shortName(project)} rules` : "Rules";
  const description = `Standing instructions for agents${project ? ` in ${shortName(project)}` : ", in every project"}`;
  const fields = [`name: ${JSON.stringify(name)}`, "kind: rules", `description: ${JSON.stringify(description)}`];
  if (project) fields.push(`project: ${JSON.stringify(project)}`);
  return `---\n${fields.join("\n")}\n---\n\n# ${name}\n\n- `;
}

// A line that is added under one of the other headings would be no rule.
function endOfRules(text) {
  const end = text.search(new RegExp(`^## (${NOT_RULES.join("|")})$`, "m"));
  return text.slice(0, end < 0 ? undefined : end).replace(/\n+$/, "").length;
}

function standingRules(note, signal) {
  const body = prose(note, signal);
  let isLeftOut = false;
  for (const block of [...body.children]) {
    if (block.matches("h1, h2")) isLeftOut = NOT_RULES.includes(block.textContent);
    if (isLeftOut || block.matches("h1")) block.remove();
  }
  return body.textContent.trim() ? body : null;
}

async function rulesCard(project, path, signal) {
  const note = (await exists(path)) && (await call("render", { path }, signal)).answer;
  return h("div.card.rules",
    note && note.fields.kind !== "rules" &&
      h("p.notice", "No agent is given these until the note’s frontmatter has ", h("code", "kind: rules"), "."),
    (note && standingRules(note, signal)) ||
      h("p.muted", "None yet. Write them here, or correct your agent as you work."),
    h("footer",
      h("p.meta", note && noteLink(path)),
      h("div.controls.small",
        h("a.button", { href: address("rules", { project }) }, note ? "Edit the rules" : "Write rules"))));
}

function handOverRow({ path, date, branch, goal, last_request: request, outcome, open, files }) {
  const fact = (name, content) => [h("dt", name), h("dd", content)];
  return h("li.row.hand-over",
    h("h3", inlineText(goal || "A conversation")),
    h("div.meta", date && h("span", formatDay(date)), branch && h("code", branch), noteLink(path, "Conversation")),
    h("dl.properties",
      request && request !== goal && fact("Last request", inlineText(request)),
      outcome && fact("Outcome", inlineText(outcome)),
      open.length > 0 && fact("Still open", h("ul", open.map((text) => h("li", inlineText(text))))),
      files.length > 0 && fact(counted(files.length, "file"), files.map((file) => [h("code", file), " "]))));
}

async function handOvers(project, signal) {
  const { answer } = await call("hand_overs", { project, limit: HAND_OVERS }, signal);
  if (answer.length) return longList(answer, handOverRow, 5);
  return emptyState("No hand-overs", "Each conversation of an agent in this project leaves one.");
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function projectsView(page) {
  const { project, path, names } = await loadProjects(page);
  const [rules, past] = await Promise.all([
    rulesCard(project, path, page.signal),
    project && handOvers(project, page.signal).catch(problem),
  ]);
  const choice = (name) =>
    h("a", { href: address("projects", { project: name }), "aria-current": name === project && "true" },
      name ? shortName(name) : "Everywhere",
      name !== shortName(name) && h("span.muted", name));
  return h("div.page",
    heading("Projects", "The rules that your agents are given, and where they left off"),
    h("div.browser",
      h("nav.choices", { "aria-label": "Projects" }, ["", ...names].map(choice),
        !names.length && h("p.muted", "A project appears here once an agent has worked in it.")),
      h("div",
        section(project ? `Rules in ${shortName(project)}` : "Rules for everywhere", rules),
        past && section("Hand-overs", past))));
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function rulesView(page) {
  const { project, path } = await loadProjects(page);
  return editor(page, {
    path,
    title: project ? `Rules in ${shortName(project)}` : "Rules for everywhere",
    hint: "Each list item is a rule",
    blank: blankList(project),
    caretIn: endOfRules,
    back: address("projects", { project }),
  });
}
