// Questions to the server, which knows the rules.

export const LARGEST_REQUEST = 2 ** 20;
export const NO_SERVER = "the server does not answer. Is qirkat serve still running?";

/** The server's reason for not answering. */
export class Problem extends Error {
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
 * @template {keyof Questions} Name
 * @param {Name} name
 * @param {Questions[Name][0]} question
 * @returns {Promise<Questions[Name][1]>}
 */
export async function ask(name, question) {
  const body = JSON.stringify(question);
  if (new Blob([body]).size > LARGEST_REQUEST) throw new Problem("that is over 1 MiB, the most that the board reads");
  let response, answer;
  try {
    response = await fetch(`/api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    answer = await response.json();
  } catch {
    throw new Problem(NO_SERVER);
  }
  if (!response.ok) throw new Problem(answer.error, answer.refusal);
  return answer;
}
