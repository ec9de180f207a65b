// Addresses of positions that several tests use, each for two people to play.

export const at = (fen, more = "") => `#versus=person&fen=${fen.replaceAll(" ", "+")}${more}`;

/** White must play a1c3e5. */
export const CHAIN = "b4/3b1/5/1b3/w3w w 0 1";
/** Surakarta: c1 takes a3 round the large loop. */
export const LOOP = "5b/6/6/b5/6/2w2w w 0 1";
/** A finished game in Analyse, which White threw away with 2. a2b2. */
export const BLUNDERED = at("5/2b2/5/5/w4 w", "&mode=analyse&lines=0&moves=a1a2-c4c3-a2b2-c3a1");
