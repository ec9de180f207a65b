// An engine of this tab's own, behind a WebSocket or what stands in for one.

import { engineNames } from "./backend.js";
import { OutdatedPage, showNotice, warnOnce } from "./notice.js";
import { sentence } from "./format.js";
import { NO_ANSWER, connectEngine } from "./transport.js";

const MAX_RESTARTS = 2;
/** The code with which the server closes the socket of a page that it did not serve. */
const OUTDATED_PAGE = 4000;
/** An open tab that nobody uses gives its process back after this many milliseconds. */
const IDLE_TIME = 120_000;

/**
 * @typedef {object} Job
 * @property {{ id: number, line: Line, task: Task }} request
 * @property {number} restarts
 * @property {(report: EngineReport) => void} onReport
 * @property {(report: EngineReport | null) => void} resolve
 * @property {(error: Error) => void} reject
 */

export class EngineClient {
  /** @type {WebSocket | null} */
  #socket = null;
  #engine = 0;
  /** @type {Job | null} */
  #job = null;
  #requests = 0;
  #idleTimer = 0;

  constructor() {
    // A browser may keep a page that was left, with its sockets open.
    addEventListener("pagehide", () => this.release());
  }

  /**
   * Ends any earlier request. Gives the last report, or `null` if a later request or `cancel` came first.
   * @param {number} engine Its place in the site's list.
   * @param {Line} line
   * @param {Task} task
   * @param {(report: EngineReport) => void} onReport
   * @returns {Promise<EngineReport | null>}
   */
  search(engine, line, task, onReport = () => {}) {
    if (engine !== this.#engine) this.release();
    this.#engine = engine;
    this.#takeJob()?.resolve(null);
    clearTimeout(this.#idleTimer);
    return new Promise((resolve, reject) => {
      this.#job = { request: { id: ++this.#requests, line, task }, restarts: 0, onReport, resolve, reject };
      this.#socket ??= this.#connect();
      this.#send();
    });
  }

  cancel() {
    if (!this.#job) return;
    this.#takeJob()?.resolve(null);
    this.#send();
  }

  /** Ends the process. The next request starts another. */
  release() {
    this.#takeJob()?.resolve(null);
    this.#socket?.close();
    this.#socket = null;
  }

  #takeJob() {
    const job = this.#job;
    this.#job = null;
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.#socket && this.release(), IDLE_TIME);
    return job;
  }

  #send() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(this.#job?.request ?? null));
  }

  #connect() {
    const socket = connectEngine(this.#engine, engineNames[this.#engine]);
    socket.addEventListener("open", () => this.#send());
    socket.addEventListener("message", (event) => socket === this.#socket && this.#receive(JSON.parse(event.data)));
    socket.addEventListener("close", (event) => {
      if (socket !== this.#socket) return;
      this.#socket = null;
      const Fault = event.code === OUTDATED_PAGE ? OutdatedPage : Error;
      this.#takeJob()?.reject(new Fault(event.reason || NO_ANSWER));
    });
    return socket;
  }

  /** @param {EngineReport} report */
  #receive(report) {
    if (report.warning) warnOnce(report.warning);
    const job = this.#job;
    if (job?.request.id !== report.id) return;
    if (!report.failure) {
      job.onReport(report);
      if (report.best) this.#takeJob()?.resolve(report);
    } else if (report.failure.restarts && job.restarts++ < MAX_RESTARTS) {
      showNotice(`${sentence(report.failure.message)} It has been started afresh.`);
      this.#send();
    } else {
      this.#takeJob()?.reject(new Error(report.failure.message));
    }
  }
}
