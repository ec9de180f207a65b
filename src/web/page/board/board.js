// `<qirkat-board>`: it takes a position, and gives the moves that a player makes on it as events.

import { listenToKeys, listenToPointer } from "./gestures.js";
import { Picture } from "./picture.js";
import { leadsTo, menAfter } from "./position.js";
import { Selection } from "./selection.js";
import { STYLE } from "./style.js";
import { svg } from "./svg.js";

/** @import { Arrow } from "./marks.js" */
/** @import { Leg, Move, Point, Position, Route, Value } from "./position.js" */

/**
 * @typedef {object} Entry The turn that the player is entering.
 * @property {boolean} hasBegun Whether the board already differs from the position.
 * @property {string} text The part that has been entered, as a move is written.
 * @property {Point | null} held Where the chosen man stands.
 * @property {Point | null} huff
 * @property {boolean} isInChain
 * @property {boolean} mayStop Whether `finish()` would end the turn here.
 * @property {boolean} mayHuff
 * @property {boolean} mustCapture
 * @property {string[]} moves Those that it can still become.
 */

/**
 * @typedef {object} BoardEvents The `detail` of each event.
 * @property {{ move: string }} move The board then takes no more input until it has a new position, or `cancel()`.
 * @property {{ reason: string, move: string | null }} refuse `move` is what was tried, of which the rules can say more.
 * @property {Entry} entry A man was chosen, a part of the turn was made, or that was cancelled.
 * @property {{ from: Point | null, to: Point | null }} edit While `editable`: a drag, or with no `from` a tap.
 */

/**
 * @template {keyof BoardEvents} Name
 * @typedef {CustomEvent<BoardEvents[Name]>} BoardEvent
 */

/** @type {Value[]} */
const BEST_FIRST = ["win", "draw", "loss"];
const SIDE_NAMES = { white: "White", black: "Black" };
const PROPERTIES = ["flipped", "disabled", "editable", "position", "arrows", "threats", "values"];
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLE);

export class QirkatBoard extends HTMLElement {
  static observedAttributes = ["flipped", "disabled", "editable"];
  #element = svg("svg", {
    role: "application",
    "aria-label": "The board. Arrow keys choose a point and Enter taps it.",
  });
  /** `null` until there is a position. @type {{ position: Position, picture: Picture, selection: Selection } | null} */
  #shown = null;
  /** Whether a move has been given, and the next position is awaited. */
  #isWaiting = false;
  /** The way that the last move went. @type {Route | null} */
  #trail = null;
  /** @type {{ arrows: (string | Move)[], threats: Move[], values: Record<string, Value> }} */
  #advice = { arrows: [], threats: [], values: {} };

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#element);
    const handler = {
      picture: () => this.#shown?.picture,
      canLift: this.#canLift.bind(this),
      lift: (/** @type {Point} */ point) => this.editable || this.#choose(point),
      drop: this.#drop.bind(this),
      tap: this.#tap.bind(this),
    };
    listenToPointer(this.#element, handler);
    listenToKeys(this.#element, handler);
    this.addEventListener("keydown", ({ key }) => key === "Escape" && !this.#isWaiting && this.cancel());
  }

  /** A property that was set before the element was defined would hide its setter. */
  connectedCallback() {
    for (const name of PROPERTIES.filter((property) => Object.hasOwn(this, property))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** @param {string} name @param {string | null} before @param {string | null} now */
  attributeChangedCallback(name, before, now) {
    if (!this.#shown || (before === null) === (now === null)) return;
    if (name === "flipped") this.#shown.picture = new Picture(this.#element, this.#shown.position, this.flipped);
    if (name === "flipped" || this.#isWaiting) this.#draw();
    else this.cancel();
  }

  /** Whether Black is at the bottom. */
  get flipped() {
    return this.hasAttribute("flipped");
  }

  set flipped(isOn) {
    this.toggleAttribute("flipped", Boolean(isOn));
  }

  /** Whether the board takes no moves. */
  get disabled() {
    return this.hasAttribute("disabled");
  }

  set disabled(isOn) {
    this.toggleAttribute("disabled", Boolean(isOn));
  }

  /** Whether taps and drags give `edit` events instead of moves. */
  get editable() {
    return this.hasAttribute("editable");
  }

  set editable(isOn) {
    this.toggleAttribute("editable", Boolean(isOn));
  }

  /** A new one ends the turn that was being entered, and clears the arrows, threats and values. @returns {Position | null} */
  get position() {
    return this.#shown?.position ?? null;
  }

  set position(position) {
    if (position === this.position) return;
    if (position && !Array.isArray(position.points)) throw new TypeError("a position is what board.state() gives");
    const before = this.#shown;
    const isEntered = this.#isWaiting && before?.selection.move === position?.last?.move;
    this.#isWaiting = false;
    this.#advice = { arrows: [], threats: [], values: {} };
    if (!position) {
      this.#shown = null;
      this.#element.replaceChildren();
      return;
    }
    const isSameBoard = before?.position.game === position.game;
    const picture = isSameBoard ? before.picture : new Picture(this.#element, position, this.flipped);
    this.#shown = { position, picture, selection: new Selection(position) };
    this.#trail = (isEntered && before?.selection.route) || (position.last?.routes[0] ?? null);
    if (!isEntered) picture.men.settle();
    if (isSameBoard && before.selection.legs.length === 0) animate(picture, before.position, position);
    this.#draw();
  }

  /** Legal moves to point out, the first one boldest. */
  get arrows() {
    return this.#advice.arrows;
  }

  set arrows(arrows) {
    this.#advice.arrows = arrows;
    this.#drawArrows();
  }

  /** The same for the other side, as the `moves` of a position in which it is to move. */
  get threats() {
    return this.#advice.threats;
  }

  set threats(threats) {
    this.#advice.threats = threats;
    this.#drawArrows();
  }

  /** The worth of moves, by their names, which the dots of a chosen man then show. */
  get values() {
    return this.#advice.values;
  }

  set values(values) {
    this.#advice.values = values;
    this.#mark();
  }

  /** @returns {Entry} */
  get entry() {
    const selection = this.#takesMoves ? this.#shown?.selection : null;
    const isInChain = Boolean(selection?.route);
    return {
      hasBegun: Boolean(selection?.legs.length),
      text: isInChain ? (selection?.text ?? "") : selection?.huff ? `x${selection.huff}` : "",
      held: selection?.held ?? null,
      huff: selection?.huff ?? null,
      isInChain,
      mayStop: Boolean(selection?.move),
      mayHuff: Boolean(selection?.huffable.length),
      mustCapture: Boolean(selection?.obliged.length),
      moves: selection?.movesThrough() ?? [],
    };
  }

  /** Milliseconds until the men stand still. */
  get timeToSettle() {
    return this.#shown?.picture.men.timeToSettle ?? 0;
  }

  /** Takes back whatever has been entered since the position was set. */
  cancel() {
    if (!this.#shown) return;
    this.#shown.selection = new Selection(this.#shown.position);
    this.#isWaiting = false;
    this.#draw();
    this.#emit("entry", this.entry);
  }

  /** Gives the move that has been entered, if the turn may end here. */
  finish() {
    const move = this.#shown?.selection.move;
    if (!move || this.#isWaiting) return;
    this.#isWaiting = true;
    this.#mark();
    this.#emit("move", { move });
  }

  get #takesMoves() {
    return !this.#isWaiting && !this.disabled && !this.editable && this.position?.result === "none";
  }

  /** @param {Point} point */
  #canLift(point) {
    if (!this.#shown) return false;
    const { position, picture, selection } = this.#shown;
    if (this.editable) return picture.men.sideOn(point) !== undefined;
    return (
      this.#takesMoves && (selection.route ? point === selection.held : picture.men.sideOn(point) === position.turn)
    );
  }

  /** @param {Point} from @param {Point | null} to */
  #drop(from, to) {
    if (this.editable) this.#emit("edit", { from, to });
    else if (to && to !== from && this.#takesMoves && from === this.#shown?.selection.held) this.#land(to, true);
  }

  /** @param {Point} point */
  #tap(point) {
    if (!this.#shown || this.#isWaiting) return;
    if (this.editable) return this.#emit("edit", { from: null, to: point });
    const { selection } = this.#shown;
    const huff = selection.open.find(({ from, taken }) => !from && taken === point);
    if (!this.#takesMoves) this.#refuse(this.position?.result === "none" ? "it is not your turn" : "the game is over");
    else if (selection.route && point === selection.held && selection.move) this.finish();
    else if (selection.route && point === selection.held) this.#refuse("the chain must go on while the man can jump");
    else if (this.#canLift(point)) this.#choose(point === selection.held ? null : point);
    else if (huff) this.#advance([huff], false);
    else if (selection.held) this.#land(point, false);
    else this.#refuse(whyNotChosen(this.#shown.position, selection, point));
  }

  /** @param {Point | null} point */
  #choose(point) {
    if (this.#shown) this.#shown.selection.held = point;
    this.#mark();
    this.#emit("entry", this.entry);
  }

  /** @param {Point} point @param {boolean} isCarried */
  #land(point, isCarried) {
    const selection = this.#shown?.selection;
    const legs = selection?.reach(point);
    if (legs) this.#advance(legs, isCarried);
    else this.#refuse(`the man on ${selection?.held} cannot go to ${point}`, selection?.text + point);
  }

  /** @param {Leg[]} legs @param {boolean} isCarried Whether the player has already brought the man to their end. */
  #advance(legs, isCarried) {
    if (!this.#shown) return;
    const { picture, selection } = this.#shown;
    const route = selection.routeOf(legs);
    if (route) picture.men.travel(route, isCarried && route.points.length === 2 && route.loops.length === 0);
    else if (legs[0].taken) picture.men.take(legs[0].taken);
    selection.advance(legs);
    this.#drawArrows();
    if (selection.open.length === 0) this.finish();
    else this.#choose(selection.held);
  }

  /** @param {string} reason @param {string | null} move */
  #refuse(reason, move = null) {
    this.#emit("refuse", { reason, move });
  }

  /**
   * @template {keyof BoardEvents} Name
   * @param {Name} name
   * @param {BoardEvents[Name]} detail
   */
  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }

  #draw() {
    if (!this.#shown) return;
    const { position, picture, selection } = this.#shown;
    const { route, huff, held } = selection;
    const from = route?.points[0] ?? null;
    picture.men.arrange(menAfter(position.men, { from, to: held, huff, captures: route?.captures ?? [] }));
    this.#mark();
    this.#drawArrows();
  }

  #mark() {
    if (!this.#shown) return;
    const { position, picture, selection } = this.#shown;
    const isPlaying = selection.legs.length > 0;
    const past = isPlaying
      ? { trail: selection.route, huffed: selection.huff }
      : { trail: this.#trail, huffed: position.last?.huff };
    if (!this.#takesMoves) return picture.mark(past);
    const targets = selection.offered.flatMap((leg) => {
      const [route, values] = [selection.routeOf([leg]), selection.movesThrough(leg).map((move) => this.values[move])];
      return leg.to && route
        ? { point: leg.to, leg: route, value: BEST_FIRST.find((best) => values.includes(best)) }
        : [];
    });
    picture.mark({ ...past, held: selection.held, obliged: selection.obliged, huffable: selection.huffable, targets });
  }

  #drawArrows() {
    if (!this.#shown) return;
    const { position, picture, selection } = this.#shown;
    const stillOpen = selection.legs.length > 0 ? (this.#isWaiting ? [] : selection.movesThrough()) : null;
    /** @param {(string | Move)[]} moves @param {Arrow["kind"]} kind @returns {Arrow[]} */
    const arrowsOf = (moves, kind) =>
      moves.flatMap((given, rank) => {
        const move = typeof given === "string" ? position.moves.find((legal) => legal.move === given) : given;
        return move && (stillOpen?.includes(move.move) ?? true)
          ? { route: move.routes[0], huff: move.huff, rank, kind }
          : [];
      });
    picture.point([...arrowsOf(this.threats, "threat"), ...arrowsOf(this.arrows, "advice")]);
  }
}

/** Shows the move between two positions, if they are neighbours. @param {Picture} picture @param {Position} from @param {Position} to */
function animate({ men }, from, to) {
  if (to.last && leadsTo(from, to)) {
    if (to.last.huff) men.take(to.last.huff);
    men.travel(to.last.routes[0]);
  } else if (from.last && leadsTo(to, from)) {
    const { points, loops } = from.last.routes[0];
    men.travel({ points: points.toReversed(), loops: loops.toReversed(), captures: [] });
  }
}

/** @param {Position} position @param {Selection} selection @param {Point} point */
function whyNotChosen({ men, turn, rules }, selection, point) {
  const side = men.find((man) => man.point === point && point !== selection.huff)?.side;
  if (!side) return `first choose one of ${SIDE_NAMES[turn]}'s men`;
  const foreign = `${SIDE_NAMES[turn]} is to move, and the man on ${point} is ${SIDE_NAMES[side]}'s`;
  return rules.Huffing ? `${foreign}. Only a man marked with a cross can be huffed` : foreign;
}

if (!customElements.get("qirkat-board")) customElements.define("qirkat-board", QirkatBoard);
