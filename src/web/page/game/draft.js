// A position that is being set up. It need not be legal yet, so it has no moves.

/**
 * @param {State} board Any position of the game.
 * @param {Pick<State, "men" | "turn">} contents
 * @returns {State}
 */
export function draftOf(board, { men, turn }) {
  /** @type {string[][]} */
  const ranks = [];
  for (const { name, x, y } of board.points)
    (ranks[y] ??= [])[x] = men.find(({ point }) => point === name)?.side[0] ?? ".";
  const written = ranks.map((rank) => rank.join("").replace(/\.+/g, (gap) => String(gap.length))).reverse();
  const fen = `${written.join("/")} ${turn[0]} 0 1`;
  return { ...board, men, turn, fen, result: "none", last: null, moves: [], entry: [] };
}

/** @param {State} board @param {string} fen As `draftOf` writes it. */
export function draftIn(board, fen) {
  const [placement, mover] = fen.split(" ");
  const ranks = placement
    .replace(/\d/g, (gap) => ".".repeat(Number(gap)))
    .split("/")
    .reverse();
  /** @param {string | undefined} letter @returns {Side | null} */
  const sideOf = (letter) => (letter === "w" ? "white" : letter === "b" ? "black" : null);
  const men = board.points.flatMap(({ name, x, y }) => {
    const side = sideOf(ranks[y]?.[x]);
    return side ? { point: name, side } : [];
  });
  return draftOf(board, { men, turn: sideOf(mover) ?? "white" });
}
