// Looking a position up in the opening book, and the drill that plays the book's replies.

import { follow } from "./follow.js";

/** @import { Store } from "./store.js" */
/** @import { Ply } from "./tree.js" */

/** As JSON, so many bytes still fit one request. */
const PART = 250_000;

/** @typedef {{ id: string, file: File }} OpenedBook */

/** It throws if the file is no book. @param {Store} store @param {OpenedBook} book */
export async function sendBook(store, { id, file }) {
  const { name, size } = file;
  for (let offset = 0; offset === 0 || offset < size; offset += PART) {
    const bytes = [...new Uint8Array(await file.slice(offset, offset + PART).arrayBuffer())];
    await store.ask("open-book", { id, name, size, offset, bytes });
  }
}

/** The books that are on their way to a back end which has dropped them. @type {WeakMap<OpenedBook, Promise<unknown>>} */
const resending = new WeakMap();

/** @param {Store} store @param {Ply} ply */
export async function lookUp(store, ply) {
  const { book } = store;
  const query = { line: store.tree.lineTo(ply), opened: book?.id ?? null };
  let page = await store.ask("book", query);
  if (!page && book) {
    if (!resending.has(book))
      resending.set(
        book,
        sendBook(store, book).finally(() => resending.delete(book)),
      );
    await resending.get(book);
    page = await store.ask("book", query);
  }
  if (!page) throw new Error("too many books are open in other tabs");
  return page;
}

/** @param {BookMove} one */
const namesOf = ({ move, mirror }) => (mirror ? [move, mirror] : [move]);

/** Any move that the book knows and does not warn of, as often as it was played. @param {Store} store @param {Ply} ply */
export async function bookReply(store, ply) {
  const replies = (await lookUp(store, ply)).moves.filter(({ mark }) => mark !== "bad");
  const weightOf = (/** @type {BookMove} */ { games }) => games || 1;
  let lot = store.services.random() * replies.reduce((sum, one) => sum + weightOf(one), 0);
  const drawn = replies.find((one) => (lot -= weightOf(one)) < 0);
  return drawn && namesOf(drawn)[Math.floor(store.services.random() * namesOf(drawn).length)];
}

/** Tells the player in a drill when they leave the book, and when it ends. @param {Store} store */
export function coachDrill(store) {
  const drilledAt = () => store.settings.drill && store.isIn("play") && store.isLive && store.ply;
  follow(
    store,
    () => [drilledAt(), store.book],
    async () => {
      const { ply, tree, engineSide } = store;
      if (!drilledAt() || ply.children.length > 0) return;
      // The opponent reports a failure, since it asks the same.
      const pages = await Promise.all([ply, ply.parent ?? ply].map((one) => lookUp(store, one))).catch(() => null);
      if (!pages || !drilledAt() || (store.target !== ply && store.target.parent !== ply)) return;
      const [now, before] = pages;
      const known = before.moves.filter(({ mark }) => mark !== "bad");
      const own = known.filter(({ mark }) => mark !== "prepared");
      const right = (own.length > 0 ? own : known).flatMap(namesOf);
      const isPersons = ply.parent && tree.turnAt(ply.depth).mover !== engineSide;
      const { news, fault } = store.services.notices;
      if (isPersons && right.length > 0 && !right.includes(ply.move)) {
        const choices = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(right.slice(0, 3));
        fault(`${ply.move} leaves the book, which plays ${choices}. Take back to try again`);
      } else if (!now.name) {
        if (!ply.parent) news(now.problem ?? "There is no book for these rules");
      } else if (now.moves.length === 0 && (!ply.parent || before.moves.flatMap(namesOf).includes(ply.move))) {
        news("The book ends here");
      }
    },
  );
}
