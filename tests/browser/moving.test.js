import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { CHAIN, LOOP, at } from "./positions.js";
import { eventually } from "./support.js";

const { open } = fixture();

test("a chain is entered a jump at a time, and can be cancelled", async (t) => {
  const tab = await open(t, at(CHAIN));
  assert.deepEqual(await tab.pointsOf(".obliged"), ["a1"]);
  await tab.tap("a1");
  assert.deepEqual(await tab.pointsOf(".target"), ["c3"]);
  await tab.tap("c3");
  assert.deepEqual(await tab.pointsOf(".man"), ["a5", "c3", "d4", "e1"]);
  assert.deepEqual([await tab.pointsOf(".target"), await tab.moves()], [["e5"], []]);
  await tab.page.keyboard.press("Escape");
  assert.deepEqual(await tab.pointsOf(".man"), ["a1", "a5", "b2", "d4", "e1"]);
  await tab.drag("a1", "c3");
  await tab.drag("c3", "e5");
  await eventually(() => tab.moves(), ["a1c3e5"]);
  assert.deepEqual(await tab.pointsOf(".man"), ["a5", "e1", "e5"]);
  assert.deepEqual(await tab.pointsOf(".taken"), ["b2", "d4"]);
});

test("a tap on the end of the only chain plays all of it", async (t) => {
  const tab = await open(t, at(CHAIN));
  await tab.play("a1e5");
  assert.deepEqual(await tab.moves(), ["a1c3e5"]);
});

test("a chain that ends on its start may go either way round", async (t) => {
  const tab = await open(t, at("4b/5/1b3/b1b2/wb3 w"));
  for (const route of ["a1c1c3a3a1", "a1a3c3c1a1"]) {
    await tab.play(route);
    assert.deepEqual([await tab.pointsOf(".man"), await tab.moves()], [["a1", "e5"], ["a1a3c3c1a1"]]);
    await tab.page.click("#previous");
    await tab.shows("#headline", "White to move");
  }
});

test("a refused move gets a sentence and changes nothing", async (t) => {
  const tab = await open(t, at(CHAIN));
  await tab.drag("e1", "e2");
  await tab.shows("#notice", "A capture is compulsory.");
  await tab.drag("a1", "b2");
  await tab.shows("#notice", "b2 is occupied.");
  await tab.page.fill("#typed", "a1c3");
  await tab.page.keyboard.press("Enter");
  await tab.shows("#notice", /the chain must go on/);
  assert.deepEqual([await tab.fen(), await tab.pointsOf(".man")], [CHAIN, ["a1", "a5", "b2", "d4", "e1"]]);
});

test("a chain stopped early may be huffed", async (t) => {
  const tab = await open(t, at(CHAIN, "&Huffing=true"));
  await tab.tap("a1", "c3");
  await tab.page.getByText("Stop here").click();
  await eventually(() => tab.pointsOf(".huffable"), ["c3"]);
  await tab.play("xc3a5a4");
  assert.deepEqual(await tab.moves(), ["a1c3", "xc3a5a4"]);
  assert.deepEqual(await tab.pointsOf(".man"), ["a4", "d4", "e1"]);
});

test("a huff of the last man is the whole turn", async (t) => {
  const tab = await open(t, at("5/5/5/1b3/w4 w", "&Huffing=true"));
  await tab.play("a1a2", "xa2");
  await tab.shows("#headline", "Black wins");
});

for (const flipped of ["", "&flipped=1"]) {
  test(`a capture travels round its loop${flipped && " on a flipped board"}`, async (t) => {
    const tab = await open(t, at(LOOP, `&game=surakarta${flipped}`), { reducedMotion: "no-preference" });
    assert.equal(await tab.count("#board .line"), 12 + 8);
    const devtools = await tab.page.context().newCDPSession(tab.page);
    await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
    await tab.play("c1a3");
    const places = await tab.page.$eval(".man[data-point=a3]", (man) => {
      const [travel] = man.getAnimations();
      return Array.from({ length: 30 }, (_, moment) => {
        travel.currentTime = (travel.effect.getTiming().duration * moment) / 30;
        const { e, f } = new DOMMatrix(getComputedStyle(man).transform);
        return new DOMPoint(e, f).matrixTransform(man.ownerSVGElement.getScreenCTM()).toJSON();
      });
    });
    const [[left, bottom], [right]] = [await tab.centreOf("a1"), await tab.centreOf("b1")];
    const inCells = places.map(({ x, y }) => [(x - left) / (right - left), (bottom - y) / (right - left)]);
    assert.ok(inCells.every(([file, rank]) => Math.abs(Math.hypot(file, rank) - 2) < 0.05));
    assert.ok(inCells.some(([file, rank]) => file < -1 && rank < -1));
    assert.deepEqual(await tab.pointsOf(".man[data-side=black]"), ["f6"]);
  });
}

test("a game is played and gone through by keyboard alone", async (t) => {
  const tab = await open(t, at(CHAIN));
  const press = async (keys) => {
    for (const key of keys.split(" ")) await tab.page.keyboard.press(key);
  };
  await tab.page.focus("#theme");
  await press("Tab Enter ArrowUp ArrowUp ArrowRight ArrowRight");
  assert.equal(await tab.page.getAttribute(".point:focus", "aria-label"), "c3, empty, legal move");
  await press("Enter ArrowUp ArrowUp ArrowRight ArrowRight Space");
  await tab.shows("#headline", "Black to move");
  await press("m a 5 a 4 Enter");
  await eventually(() => tab.moves(), ["a1c3e5", "a5a4"]);
  await press("Escape ArrowLeft ArrowLeft");
  await eventually(tab.fen, CHAIN);
  await press("End");
  await tab.shows("[aria-current]", "a5a4");
});

test("it follows the system's colours until the player chooses", async (t) => {
  const tab = await open(t, "", { colorScheme: "dark" });
  const isDark = () => tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 99);
  assert.equal(await isDark(), true);
  await tab.page.click("#theme");
  await tab.page.reload();
  await eventually(isDark, false);
});
