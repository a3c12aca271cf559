// The page loses no work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { BOARD, GARDEN, launch, WEB } from "./browser.js";

const { visit, onBoth, close } = await launch();
after(close);

const PLAY = `#play/${BOARD}`;
const OTHER = "3x3:d1d";

onBoth("progress outlasts other puzzles, Back and a reload", PLAY, async (controls) => {
  const { page, mark, paste, press, hit, seesCell } = controls;
  await mark(2, 3);
  await paste(OTHER);
  await seesCell(2, 2, "clue 1");
  await mark(1, 2);
  await page.goBack();
  await seesCell(2, 3, "bulb, lit");
  await page.goForward();
  await seesCell(1, 2, "bulb, lit");

  await press("Garden");
  await page.reload();
  await paste("5x3:0a2gBb0B");
  await seesCell(2, 3, "bulb, lit");
  await press("Open");
  await hit(page.getByRole("button", { name: "3x3 board, 1 bulb" }));
  await seesCell(1, 2, "bulb, lit");
});

onBoth("each puzzle has its own history, also after a reload", PLAY, async (controls) => {
  const { page, mark, paste, press, button, seesCell } = controls;
  await mark(2, 3);
  await mark(1, 4);
  await press("Undo");
  await paste(OTHER);
  await seesCell(2, 2, "clue 1");
  assert.ok(await button("Undo").isDisabled());
  await page.goBack();
  await seesCell(2, 3, "bulb, lit");
  await page.reload();
  await press("Redo");
  await seesCell(1, 4, "bulb, lit");
  await press("Undo");
  await press("Undo");
  await seesCell(2, 3, "white");
  assert.ok(await button("Undo").isDisabled());
});

onBoth("a drawn garden is kept", "#garden", async ({ page, press, tool, mark, seesCell, newTab }) => {
  await press("Bare land");
  await tool("Lake");
  await mark(3, 4);
  await page.reload();
  await seesCell(3, 4, "lake");
  await (await newTab("#garden")).seesCell(3, 4, "lake");
});

onBoth("nothing moves under a finger", PLAY, async ({ page, press, button, sees, seesCell }) => {
  const names = ["Undo", "Hint", "Mark it", "Check", "Solution", "Start again"];
  const top = (button) => button.getBoundingClientRect().top + scrollY;
  const places = () => Promise.all(names.map((name) => button(name).evaluate(top)));
  const before = await places();
  for (const [name, words] of [
    ["Hint", "Grade of this step"],
    ["Mark it", "Your move"],
    ["Check", "No mistake"],
    ["Solution", "Solved!"],
  ]) {
    await press(name);
    await page.getByText(words).first().waitFor({ state: "attached" });
    assert.deepEqual(await places(), before, name);
  }
  await press("Start again");
  await press("Undo");
  await sees("Solved!");
  await press("Undo");
  await seesCell(1, 2, "dot");
  await seesCell(1, 4, "white");
});

test("the second tap of a double one does not land on what the first brought up", () =>
  visit("", async ({ page, button, sees }) => {
    await button("Easy 7x7").evaluate(async (sample) => {
      const tap = (target) => target.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
      const second = new MouseEvent("click", { bubbles: true, detail: 1 });
      tap(sample);
      while (!document.querySelector(".cell")) await new Promise(requestAnimationFrame);
      document.querySelector(".grid .cell.white").dispatchEvent(second);
    });
    await sees("Press a cell for a bulb");
    assert.equal(await page.locator(".grid .bulb").count(), 0);
  }));

onBoth("an edit in Set changes nothing else", PLAY, async (controls) => {
  const { page, mark, press, paste, enter, tool, choose, labelled, cell, seesCell } = controls;
  await mark(2, 3);
  await press("Set");
  await enter("Rows", 4);
  await enter("Columns", 6);
  await seesCell(1, 3, "clue 2");
  await cell(4, 6).waitFor();
  await choose("Symmetry", "mirror");
  await tool("1");
  await mark(3, 1);
  await page.reload();
  assert.equal(await labelled("Symmetry").inputValue(), "mirror");
  await press("Play");
  assert.match(page.url(), /r4c6\/0w2www_wwowww_1ww0xw_wwwwww$/);
  await paste("5x3:0a2gBb0B");
  await seesCell(3, 1, "wall");
  await seesCell(2, 3, "bulb, lit");
});

onBoth("the fields of a new garden leave the open one alone", `#garden/${GARDEN}`, async (controls) => {
  const { page, enter, press, sees } = controls;
  await sees("Placed: 0 of 1 green");
  const address = page.url();
  await enter("Green doses", 3);
  await enter("Red doses", 4);
  assert.equal(page.url(), address);
  await press("Generate");
  await sees("Placed: 0 of 3 green, 0 of 4 red");
});

onBoth("a cancelled comparison keeps its finished rows", "", async ({ page, paste, press, fill, sees }) => {
  await paste(readFileSync(join(WEB, "../docs/samples/pigeonholes.txt"), "utf8").trim().split("\n").at(-1));
  await page.getByRole("grid").waitFor();
  await press("Compare");
  await fill("Seconds each", 3600);
  await press("Run");
  await sees("no solution");
  await press("Cancel");
  await sees("Stopped, with no verdict");
  assert.deepEqual(await page.locator("tbody th span").allTextContents(), ["native"]);
});

onBoth("a link's marks replace no progress unasked", PLAY, async ({ mark, newTab }) => {
  await mark(2, 3);
  const { press, sees, seesCell } = await newTab("#play/board/0w2ow_wwwww_xww0x");
  await sees("Your own progress is on show");
  await seesCell(2, 3, "bulb, lit");
  await press("Use those marks");
  await seesCell(1, 4, "bulb, lit");
  await press("Undo");
  await seesCell(2, 3, "bulb, lit");
});

onBoth("two tabs do not overwrite each other", PLAY, async (first) => {
  const second = await first.newTab("#play/board/www_w1w_www");
  await first.mark(2, 3);
  await second.mark(1, 2);
  await first.mark(1, 4);
  await second.mark(3, 1);
  const third = await first.newTab(PLAY);
  await third.seesCell(2, 3, "bulb, lit");
  await third.seesCell(1, 4, "bulb, lit");
  await third.mark(3, 2);
  await first.sees("Solved!");
  await third.paste(OTHER);
  await third.seesCell(1, 2, "bulb, lit");
  await third.seesCell(3, 1, "bulb, lit");
});

onBoth("Back leads to a sheet as it now is", PLAY, async ({ page, mark, paste, press, button, seesCell }) => {
  await mark(2, 3);
  await press("Open");
  await page.reload();
  await paste(OTHER);
  await seesCell(2, 2, "clue 1");
  await paste("5x3:0a2gBb0B");
  await press("Undo");
  await page.goBack();
  await seesCell(2, 2, "clue 1");
  await page.goBack();
  await seesCell(2, 3, "white");
  assert.ok(await button("Redo").isEnabled());
  assert.equal(await page.locator("[role=alert]").textContent(), "");
});

onBoth("an edit that is undone leaves no second copy", PLAY, async ({ mark, paste, press, seesCell }) => {
  await press("Set");
  await mark(2, 1);
  await press("Undo");
  await press("Play");
  await mark(2, 3);
  await press("Set");
  await mark(2, 1);
  await press("Undo");
  await press("Redo");
  await seesCell(2, 1, "wall");
  await paste("5x3:0a2gBb0B");
  await seesCell(2, 1, "white, lit");
});

test("moves that could not be saved outlast a reload", () =>
  visit(PLAY, async ({ page, mark, sees, seesCell }) => {
    await mark(2, 3);
    await page.evaluate(REFUSALS.full);
    await mark(1, 4);
    await sees("Your work is not being saved");
    await page.reload();
    await seesCell(1, 4, "bulb, lit");
  }));

const REFUSALS = {
  full: `void (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") })`,
  refused: `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })`,
};
for (const [state, refuse] of Object.entries(REFUSALS)) {
  test(`with storage ${state}, the page works and says so once`, () =>
    visit(
      PLAY,
      async ({ page, mark, press, paste, sees, seesCell }) => {
        await sees("Your work is not being saved");
        await press("Dismiss");
        await mark(2, 3);
        await paste(OTHER);
        await seesCell(2, 2, "clue 1");
        await paste("5x3:0a2gBb0B");
        await seesCell(2, 3, "bulb, lit");
        assert.equal(await page.locator("[role=alert]").textContent(), "");
      },
      { before: (context) => context.addInitScript(refuse) },
    ));
}

test("what version 1 stored opens whole, and what is not understood is left alone", () =>
  visit("", async ({ page, press, hit, labelled, sees, seesCell }) => {
    const stored = JSON.parse(readFileSync(join(WEB, "../tests/stored/v1/browser-storage.json"), "utf8"));
    const foreign = { "bulbs/sheet/later": '{"version":99}', "bulbs/sheet/damaged": "{" };
    await page.evaluate((items) => Object.assign(localStorage, items), { ...stored, ...foreign });
    await page.reload();
    const reopen = async (name) => {
      await press("Open");
      await hit(page.getByRole("button", { name }));
    };
    await reopen("3x5 board, 1 bulb");
    await press("Redo");
    await seesCell(1, 4, "bulb, lit");
    await reopen("Corners, 3x3 board of your own");
    assert.equal(await labelled("Symmetry").inputValue(), "mirror");
    await press("Undo");
    await seesCell(1, 1, "white, loose");
    await reopen("2x5 garden, 2 doses");
    await sees("2 your flowers");
    await reopen("2x2 board");
    await press("Compare");
    await sees("It answers");
    assert.deepEqual(
      await page.evaluate((keys) => keys.map((key) => localStorage[key]), Object.keys(foreign)),
      Object.values(foreign),
    );
  }));
