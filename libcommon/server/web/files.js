// Reads and writes text files, and never writes over what it has not seen.

import { JobError, call } from "./api.js";

/**
 * @typedef {object} TextFile
 * @property {string} text
 * @property {boolean} [usesCrLf]
 * @property {string} [mtime] absent for a file that is yet to be written
 */

/**
 * @param {string} path
 * @returns {Promise<boolean>}
 */
export function exists(path) {
  return call("stat", { path }).then(() => true, (error) => {
    if (error.metadata?.exists === false) return false;
    throw error;
  });
}

/**
 * @param {string} path
 * @returns {Promise<TextFile>}
 */
export async function load(path) {
  const { answer, metadata } = await call("load", { path });
  return { text: answer.replaceAll("\r\n", "\n"), usesCrLf: answer.includes("\r\n"), mtime: metadata.mtime };
}

/**
 * Fails with the code "file_conflict" if the file has changed since `mtime`, or without one if there is a file.
 * @param {string} path
 * @param {TextFile} file
 * @returns {Promise<void>}
 */
export async function save(path, { text, usesCrLf, mtime }) {
  if (!mtime && (await exists(path))) throw new JobError(`${path} exists already`, { code: "file_conflict" });
  await call("save", { path, content: usesCrLf ? text.replaceAll("\n", "\r\n") : text, expected_mtime: mtime });
}
