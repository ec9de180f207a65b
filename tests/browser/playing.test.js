import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { eventually } from "./support.js";

const { open } = fixture();

/** Plays the page's first legal move, or a capture if there is one, until the game is over. */
async function playToTheEnd(tab, game) {
  const stateNow = async ({ game, moves }) =>
    (await import("./backend.js")).callApi("state", { game, rules: { QuietLimit: "12" }, fen: null, moves });
  await tab.page.reload();
  for (;;) {
    await tab.shows("#headline", /Your move|wins|draw/);
    const { fen, moves, men, result } = await tab.page.evaluate(stateNow, { game, moves: await tab.moves() });
    assert.equal(await tab.fen(), fen);
    assert.deepEqual(await tab.pointsOf(".man"), men.map(({ point }) => point).sort());
    if (result !== "none") return result;
    const played = (await tab.moves()).length;
    await tab.play((moves.find(({ captures }) => captures.length > 0) ?? moves.at(-1)).move);
    await eventually(async () => (await tab.moves()).length > played, true);
  }
}

for (const [game, side] of [
  ["alquerque", "white"],
  ["surakarta", "black"],
]) {
  test(`a whole game of ${game} as ${side} against the engine`, async (t) => {
    const tab = await open(t);
    await tab.page.click("#new-game");
    await tab.page.check(`[name=game][value=${game}]`);
    await tab.page.click("#rule-details summary");
    await tab.page.fill("[name=QuietLimit]", "12");
    await tab.page.getByRole("button", { name: "Start", exact: true }).click();
    await tab.shows("#game-title", /rules changed/);
    await tab.page.selectOption("#level", "3");
    await tab.page.selectOption("#side", side);
    const result = await playToTheEnd(tab, game);
    await tab.shows("#headline", { p1win: "White wins", p2win: "Black wins", draw: "A draw" }[result]);
    assert.ok((await tab.moves()).length >= 6);
    await tab.page.click("#analyse-tab");
    await tab.shows("#far-player .name", "Qirkat, level 3");
  });
}

test("hint, take back and flip", async (t) => {
  const tab = await open(t);
  const start = await tab.fen();
  await tab.play("c2c3");
  await eventually(() => tab.moves(), ["c2c3", "c4c2"]);
  await tab.page.click("#hint");
  await tab.shows("#detail", "Hint: c1c3");
  assert.equal(await tab.count(".arrow"), 1);
  await tab.page.click("#take-back");
  await eventually(tab.fen, start);
  assert.deepEqual([await tab.moves(), await tab.count(".arrow")], [[], 0]);
  const far = await tab.centreOf("e5");
  await tab.page.click("#flip");
  assert.deepEqual(await tab.centreOf("a1"), far);
});

test("a move taken back while the engine thinks gets no answer", async (t) => {
  const tab = await open(t, "#game=surakarta&level=20");
  await tab.page.evaluate(() => {
    const headline = document.querySelector("#headline");
    const watcher = new MutationObserver(() => {
      if (headline.textContent !== "Qirkat is thinking…") return;
      watcher.disconnect();
      document.querySelector("#take-back").click();
      document.body.dataset.takenBack = "";
    });
    watcher.observe(headline, { childList: true });
  });
  await tab.tap("a2", "a3");
  await tab.page.waitForSelector("[data-taken-back]");
  await tab.shows("#headline", "Your move");
  await tab.play("f2f3");
  await eventually(async () => (await tab.moves()).join(), /^f2f3,[a-f]5[a-f]4$/);
});

test("the rules in force are a click away, and a bad option is explained", async (t) => {
  const tab = await open(t, "#game=alquerque-bell&Huffing=true");
  await tab.page.click("#show-rules");
  await tab.shows("#rules", /may not step backward.*may then huff/);
  await tab.page.keyboard.press("Escape");
  await tab.page.click("#new-game");
  await tab.page.fill("[name=QuietLimit]", "0");
  await tab.page.keyboard.press("Enter");
  await tab.shows("dialog[open] .problem", /QuietLimit cannot be '0'/);
  assert.equal(await tab.page.inputValue("[name=Huffing]"), "true");
});
