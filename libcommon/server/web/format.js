// Dates, counts and names as people read them.

/**
 * @param {string} date YYYY-MM-DD, or a time that begins so
 * @param {Intl.DateTimeFormatOptions} [style]
 * @returns {string}
 */
export function formatDay(date, style = { day: "numeric", month: "short", year: "numeric" }) {
  const day = new Date(`${String(date).slice(0, 10)}T12:00:00`);
  return Number.isNaN(day.getTime()) ? String(date) : day.toLocaleDateString("en-GB", style);
}

/**
 * @param {string} time ISO 8601, shown in its own zone, which is the workspace's
 * @returns {string}
 */
export function formatTime(time) {
  return `${formatDay(time)}, ${time.slice(11, 16)}`;
}

/**
 * @param {number} count
 * @param {string} noun in the singular
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {string} path
 * @returns {string} the file's name, less .md
 */
export function stem(path) {
  return path.split("/").pop().replace(/\.md$/, "");
}

/**
 * @param {{name?: string, description: string}} note
 * @returns {string} its description, for showing under its name, which it then need not repeat
 */
export function descriptionOf({ name, description }) {
  return description.startsWith(`${name}: `) ? description.slice(name.length + 2) : description;
}
