// Calls the server's jobs.

import { askForToken, authorization } from "./token.js";

/** A job that failed, or could not be reached. */
export class JobError extends Error {
  constructor(message, metadata = {}) {
    super(String(message).replace(/^Error: /, ""));
    this.metadata = metadata;
  }
}

async function post(job, parameters, signal) {
  for (;;) {
    const sent = authorization();
    const headers = { "Content-Type": "application/json", ...sent };
    const response = await fetch(`/${job}`, { method: "POST", headers, body: JSON.stringify(parameters), signal })
      .catch((error) => {
        throw signal?.aborted ? error : new JobError("The server does not answer. Is reme-serve still running?");
      });
    if (response.ok) return response;
    if (response.status !== 401) {
      const reply = await response.json().catch(() => ({}));
      const { status } = response;
      throw new JobError(reply.detail ?? reply.answer ?? `${job} failed with status ${status}`, { status });
    }
    if (sent.Authorization === authorization().Authorization) await askForToken();
  }
}

/**
 * Runs a job, and throws a JobError unless it succeeds.
 * @param {string} job
 * @param {object} [parameters]
 * @param {AbortSignal} [signal]
 * @returns {Promise<{answer: any, metadata: any}>}
 */
export async function call(job, parameters = {}, signal = undefined) {
  const reply = await (await post(job, parameters, signal)).json();
  if (!reply.success) throw new JobError(reply.answer, reply.metadata);
  return reply;
}

/**
 * Runs a streaming job, and yields its chunks. An error chunk is thrown.
 * @param {string} job
 * @param {object} parameters
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<{chunk_type: string, chunk: any, session_id: ?string, metadata: any}>}
 */
export async function* stream(job, parameters, signal = undefined) {
  const reader = (await post(job, parameters, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines.filter((text) => text.startsWith("data:{"))) {
      const chunk = JSON.parse(line.slice("data:".length));
      if (chunk.chunk_type === "error") throw new JobError(chunk.chunk);
      yield chunk;
    }
  }
}
