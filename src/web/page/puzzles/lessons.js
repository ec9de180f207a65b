// One move for each rule. Each board's puzzles open with these.

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} fen
 * @property {string} text
 * @property {number} captures Any move that takes this many men passes it.
 */

/** @type {Record<string, Lesson[]>} */
export const LESSONS = {
  alquerque: [
    {
      title: "A step",
      fen: "4b/5/5/1w3/5 w",
      text: "A man steps along a line to the next free point. Click the white man, and then a dot.",
      captures: 0,
    },
    {
      title: "A jump",
      fen: "4b/5/2b2/2w2/5 w",
      text: "Take a man by jumping over it, along a line, to the free point behind it. If you can, you must.",
      captures: 1,
    },
    {
      title: "A chain",
      fen: "b4/3b1/5/1b3/w4 w",
      text: "After a jump, the same man goes on jumping while it can, and may change direction. Take two men.",
      captures: 2,
    },
    {
      title: "The longest capture",
      fen: "5/2b1w/4b/1b3/w4 w",
      text: "Both of your men could jump, but you must take as many men as you can. Find the chain.",
      captures: 2,
    },
  ],
  surakarta: [
    {
      title: "A step",
      fen: "5b/6/6/2w3/6/6 w",
      text: "A man steps to any free point beside it, straight or diagonally. Click the white man, and then a dot.",
      captures: 0,
    },
    {
      title: "A loop",
      fen: "5b/6/6/b5/6/2w2w w",
      text: "To take a man, slide along a free line, round at least one loop, and onto it. Click c1, and then a3.",
      captures: 1,
    },
  ],
};
