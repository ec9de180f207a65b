// Keeps each game of the tab in its own entry of the browser's history: the moves in the address, and the rest, such
// as comments, in the entry's state.
//
// A browser lets a page rewrite only the entry that it is on, and only so often. So a game that is left, or whose entry
// is behind, is also put on a shelf that outlasts a reload.

import { addressOf, notesOf, visitAt } from "./address.js";

/** @import { Notes } from "./address.js" */
/** @import { Store, Visit } from "./store.js" */

/** @typedef {{ address: string, id?: string, count?: number, notes?: Notes }} Entry `count` tells the later of two. */

/**
 * @typedef {object} Tab The browser's side.
 * @property {() => Entry} entry The one that it is on.
 * @property {(entry: Entry) => void} replace
 * @property {(entry: Entry) => void} push
 * @property {(entry: Entry) => void} shelve
 * @property {(id: string) => Entry | null} shelved
 * @property {() => string} newId
 */

/** Browsers refuse a page that rewrites its address more often than about this. */
const BURST = { saves: 25, milliseconds: 10_000 };

export class GameHistory {
  #store;
  #tab;
  /** The games that this page has shown, by their ids. They keep their undo lists. @type {Map<string, Visit>} */
  #visits = new Map();
  /** The game on the screen, and how often it has changed. @type {{ id: string, count: number, visit: Visit } | null} */
  #shown = null;
  /**
   * What the browser's entry is: that game's, or another that is being opened, waits for the back end, or holds no game.
   * @type {"own" | "opening" | "waiting" | "unreadable"}
   */
  #entryIs = "opening";
  /** @type {Entry} */
  #wanted = { address: "" };
  #allowance = BURST.saves;
  #isBehind = false;
  #isRefilling = false;

  /** @param {Store} store @param {Tab} tab */
  constructor(store, tab) {
    this.#store = store;
    this.#tab = tab;
    store.subscribe((change) => (change === "restored" ? this.#arrive() : this.#record(change === "opened")));
  }

  /** Shows the game of the entry that the browser is on. */
  async restore() {
    const [store, tab] = [this.#store, this.#tab];
    const { notices } = store.services;
    this.#entryIs = "opening";
    this.leave();
    const own = tab.entry();
    const shelved = own.id ? tab.shelved(own.id) : null;
    const entry = (this.#wanted = shelved && (shelved.count ?? 0) >= (own.count ?? 0) ? shelved : own);
    try {
      const known = this.#visits.get(entry.id ?? "");
      const read = known ? null : visitAt(entry.address, entry.notes ?? null, store);
      if ((await store.open(known ?? /** @type {Promise<Visit>} */ (read), "restored")) && (await read)?.isPartial)
        notices.news("This link leaves out some of the game, such as comments. Its PGN has all");
    } catch (error) {
      // A page that has only just loaded draws the game that it began with.
      if (!this.#shown) store.adjust({});
      this.#entryIs = store.isOffline ? "waiting" : "unreadable";
      notices.fault(
        store.isOffline ? error : `This address holds no game: ${error instanceof Error ? error.message : error}`,
      );
    }
  }

  /** Call it when the page is about to go. */
  leave() {
    this.#store.tick();
    this.#shelve();
  }

  #shelve() {
    // A game that is still as its address gave it is read from there again.
    if (this.#shown && (this.#shown.count > 0 || this.#shown.visit.tree.clock))
      this.#tab.shelve(this.#entryOf(this.#shown));
  }

  /** @param {{ id: string, count: number, visit: Visit }} shown @returns {Entry} */
  #entryOf({ id, count, visit }) {
    return { id, count, address: addressOf(visit), notes: notesOf(visit.tree) };
  }

  get #visit() {
    const { tree, target, settings, draft } = this.#store;
    return { tree, ply: target, settings, draft };
  }

  /** The store has come to the game of the browser's entry. */
  #arrive() {
    this.#shelve();
    const id = this.#wanted.id ?? this.#tab.newId();
    const count = Math.max(this.#wanted.count ?? 0, this.#tab.shelved(id)?.count ?? 0);
    this.#shown = { id, count, visit: this.#visit };
    this.#visits.set(id, this.#visit);
    this.#entryIs = "own";
    this.#isBehind = false;
    // An address that someone has written stays as it is until the game changes.
    if (count > 0) this.#save();
    else this.#tab.replace({ ...this.#wanted, id });
  }

  /** @param {boolean} isNewGame */
  #record(isNewGame) {
    if (isNewGame && this.#shown) {
      this.#shelve();
      if (this.#entryIs === "own" && this.#shown.count > 0) this.#tab.replace(this.#entryOf(this.#shown));
    }
    const { id, count } = (!isNewGame && this.#shown) || { id: this.#tab.newId(), count: 0 };
    this.#shown = { id, count: count + 1, visit: this.#visit };
    this.#visits.set(id, this.#visit);
    if (isNewGame || this.#entryIs === "unreadable") {
      // Back then leads to the game before, or to the address that needs mending.
      this.#entryIs = "own";
      this.#tab.push(this.#entryOf(this.#shown));
    } else if (this.#entryIs === "waiting" && !this.#store.isOffline) {
      this.restore();
    } else {
      this.#save();
    }
  }

  #save() {
    if (!this.#shown) return;
    const entry = this.#entryOf(this.#shown);
    // The browser moves to another entry before it says so.
    const isOnEntry = this.#entryIs === "own" && this.#tab.entry().id === entry.id;
    this.#isBehind = isOnEntry && this.#allowance < 1;
    if (!isOnEntry || this.#isBehind) return this.#tab.shelve(entry);
    this.#tab.replace(entry);
    this.#allowance -= 1;
    this.#refill();
  }

  async #refill() {
    if (this.#isRefilling) return;
    this.#isRefilling = true;
    while (this.#allowance < BURST.saves) {
      await this.#store.services.pause(BURST.milliseconds / BURST.saves);
      this.#allowance += 1;
      if (this.#isBehind) this.#save();
    }
    this.#isRefilling = false;
  }
}
