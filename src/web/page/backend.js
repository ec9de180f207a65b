// Questions to the back end, which knows the rules.

import { NO_ANSWER, post } from "./transport.js";

export const MAX_REQUEST_BYTES = 2 ** 20;

/** The back end's reason for not answering. */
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

/** The back end cannot be reached. */
export class NoAnswer extends ApiError {}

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
    response = await post(name, body);
    answer = await response.json();
  } catch {
    throw new NoAnswer(NO_ANSWER);
  }
  if (!response.ok) throw new ApiError(answer.error, answer.refusal);
  return answer;
}

/** The engines' names as this page shows them. @type {string[]} */
export const engineNames = [];

/** What the back end offers. A page asks once, and then holds the server to it. */
export async function loadSite() {
  const site = await callApi("site", null);
  engineNames.push(...site.engines);
  return site;
}
