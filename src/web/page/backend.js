// The only file that talks to the back end, which knows the rules and runs the engines.

export const MAX_REQUEST_BYTES = 2 ** 20;
export const NO_SERVER = "the server does not answer. Is qirkat serve still running?";

/** The server's reason for not answering. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {string | null} refusal For a move entered on the board, the rule that it breaks.
   */
  constructor(message, refusal = null) {
    super(message);
    this.refusal = refusal;
  }
}

/**
 * @template {keyof Endpoints} Name
 * @param {Name} name
 * @param {Endpoints[Name][0]} request
 * @returns {Promise<Endpoints[Name][1]>}
 */
export async function callApi(name, request) {
  const body = JSON.stringify(request);
  if (new Blob([body]).size > MAX_REQUEST_BYTES)
    throw new ApiError("that is over 1 MiB, the most that the board reads");
  let response, answer;
  try {
    response = await fetch(`api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    answer = await response.json();
  } catch {
    throw new ApiError(NO_SERVER);
  }
  if (!response.ok) throw new ApiError(answer.error, answer.refusal);
  return answer;
}

/** A channel to an engine of this tab's own. @param {number} engine Its place in the site's list. */
export function connectEngine(engine) {
  return new WebSocket(`api/engines/${engine}`);
}
