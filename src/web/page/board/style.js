// How the board looks, unless a page says otherwise. Lengths are in the picture's units, 100 from point to point.

export const STYLE = `
:host {
  display: block;
  aspect-ratio: 1;
  --wood: var(--qirkat-wood, #e3bf84);
  --line: var(--qirkat-line, #5a3a1c);
  --white: var(--qirkat-white, #e4dac4);
  --black: var(--qirkat-black, #161311);
  --accent: var(--qirkat-accent, #0f7a5c);
  --trail: var(--qirkat-trail, #fff7ae);
  --arrow: var(--qirkat-arrow, #1d63c4);
  --threat: var(--qirkat-threat, #c92a14);
}
:host([hidden]) {
  display: none;
}
svg {
  display: block;
  width: 100%;
  height: 100%;
  overflow: visible;
  touch-action: none;
  user-select: none;
  -webkit-tap-highlight-color: transparent;
}
.can-lift {
  cursor: grab;
}
.can-lift:active {
  cursor: grabbing;
}
text {
  text-anchor: middle;
  dominant-baseline: central;
}
polyline {
  fill: none;
  stroke-linecap: round;
  stroke-linejoin: round;
}

#wood stop:first-child {
  stop-color: color-mix(in srgb, var(--wood), #fff3d0 22%);
}
#wood stop:last-child {
  stop-color: color-mix(in srgb, var(--wood), #7a4a10 11%);
}
#white stop {
  stop-color: var(--white);
}
#white stop:first-child {
  stop-color: color-mix(in srgb, var(--white), #fff 85%);
}
#black stop {
  stop-color: var(--black);
}
#black stop:first-child {
  stop-color: color-mix(in srgb, var(--black), #fff 27%);
}
#shade stop {
  stop-opacity: 0;
}
#shade stop:first-child {
  stop-opacity: 0.4;
}
.wood {
  fill: url("#wood");
}
.inlay {
  fill: none;
  stroke: color-mix(in srgb, var(--line) 33%, transparent);
  stroke-width: 1;
}
.line {
  stroke: var(--line);
  stroke-width: 2.6;
}
.circuit-0 {
  stroke: #a8481f;
  stroke-width: 6;
}
.circuit-1 {
  stroke: color-mix(in srgb, var(--line), #000 22%);
  stroke-width: 6;
}
.hollow {
  fill: var(--line);
}
.coordinate {
  fill: var(--line);
  font-weight: 600;
}

.shade {
  fill: url("#shade");
}
.body {
  stroke-width: 1.5;
}
.body.white {
  fill: url("#white");
  stroke: #6b583c;
}
.body.black {
  fill: url("#black");
  stroke: #0b0908;
}
.carving {
  fill: none;
  stroke: #b3a07c;
  stroke-width: 2;
  stroke-linejoin: round;
}
/* The loops take room, so the men take more of what is left. */
.looped .man > g {
  scale: 1.12;
}

.trail {
  fill: var(--trail);
  opacity: 0.62;
}
.trail polyline {
  stroke: var(--trail);
  stroke-width: 15;
}
.chevron {
  fill: #fffbe0;
  stroke: #2b1a09;
  stroke-width: 2.5;
  stroke-linejoin: round;
}
.taken {
  fill: color-mix(in srgb, var(--line) 13%, transparent);
  stroke: var(--line);
  stroke-width: 2;
  stroke-dasharray: 4 5.42;
}
.held {
  fill: var(--accent);
  opacity: 0.85;
}
.obliged {
  fill: none;
  stroke: var(--accent);
  stroke-width: 4.5;
}
.target {
  fill: var(--accent);
  stroke: #f4ffe9;
  stroke-width: 2;
}
.target.victim {
  fill: none;
  stroke: var(--accent);
  stroke-width: 9;
}
.slide {
  stroke: var(--accent);
  stroke-width: 15;
  opacity: 0.6;
}
.cross circle {
  fill: #b3321b;
  stroke: #fff;
  stroke-width: 2;
}
.cross path {
  stroke: #fff;
  stroke-width: 3.5;
  stroke-linecap: round;
}

.value circle {
  stroke: #fff;
  stroke-width: 2;
}
.value text {
  fill: #fff;
  font-size: 21px;
  font-weight: 700;
}
.value.win {
  fill: #1f7a34;
}
.value.draw {
  fill: #62666b;
}
.value.loss {
  fill: #b3321b;
}

.arrow {
  fill: var(--arrow);
  opacity: 0.45;
}
.arrow.threat {
  --arrow: var(--threat);
}
.arrow polygon {
  stroke: #e9f2ff;
  stroke-width: 2;
  stroke-linejoin: round;
}
.arrow polyline {
  stroke: var(--arrow);
  stroke-width: 8;
}
.arrow.best {
  opacity: 0.85;
}
.arrow.best polyline {
  stroke-width: 13;
}

.point {
  fill: transparent;
  outline: none;
}
.point:focus-visible {
  stroke: #10233f;
  stroke-width: 5;
  stroke-dasharray: 12 6;
}
`;
