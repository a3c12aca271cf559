// The page says only what is true.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { BOARD, bulbs, GARDEN, launch } from "./browser.js";

const { visit, onBoth, close } = await launch();
after(close);

const FILE = bulbs("generate light-up --size 5x5 --count 3 --to judge");

onBoth("a whole file's output is judged board by board", "", async ({ paste, press, fill, choose, labelled, sees }) => {
  await paste(FILE);
  await sees("There are 3 puzzles");
  await press("Compare");
  const output = bulbs("solve", FILE);
  await fill("Its output", output);
  await press("Judge it");
  await sees(/^Correct$/);
  await sees("Board 3 is correct");
  assert.equal(await labelled("Its input, in the format of Baekjoon Online Judge").inputValue(), FILE);

  const rows = output.trim().split("\n");
  await fill("Its output", rows.fill("0 0 0 0 0", 5, 10).join("\n"));
  await press("Judge it");
  await sees("Board 1 is correct");
  await sees("Board 2 is wrong");
  await sees("Your answer to board 2");

  await choose("It answers", "board");
  await fill("Its output", rows.slice(0, 5).join("\n"));
  await press("Judge it");
  await sees(/^Correct$/);
});

onBoth(
  "a board that cannot be finished gets the library's reason",
  "",
  async ({ page, paste, press, choose, sees }) => {
    const board = bulbs("generate light-up --size 10x10 --difficulty expert --count 20")
      .trim()
      .split("\n")
      .find((id) => bulbs(`generate light-up --complete ${id} --difficulty easy --json`).includes("get stuck"));
    await paste(board);
    await page.getByRole("grid").waitFor();
    await press("Set");
    await choose("Grade", "easy");
    await press("Finish the clues");
    await sees("it is unique, but that grade's deductions get stuck");
    assert.equal(await page.getByRole("gridcell", { name: "loose" }).count(), 0);
    assert.ok((await page.getByRole("gridcell", { name: "left open at that grade" }).count()) > 0);
  },
);

onBoth("one engine agrees with nobody", `#compare/${BOARD}`, async ({ page, press, sees }) => {
  for (const name of ["sat", "ilp"]) await page.getByRole("checkbox", { name, exact: true }).uncheck();
  await press("Run");
  await sees("nothing was compared");
  await sees("3 bulbs");
  assert.equal(await page.getByText("They agree").count(), 0);
});

onBoth("a result goes when its question changes", `#compare/${BOARD}`, async (controls) => {
  const { page, press, fill, choose, sees, seesNo } = controls;
  const changes = [
    () => choose("Objective", "most"),
    () => fill("Seconds each", 5),
    () => page.getByRole("checkbox", { name: "ilp-runs" }).check(),
  ];
  for (const change of changes) {
    await press("Run");
    await sees("They agree");
    await change();
    await seesNo("They agree");
    assert.equal(await page.locator("table").count(), 0);
  }
  await fill("Its output", "0 0 0 1 0\n0 0 1 0 0\n0 1 0 0 0");
  await press("Judge it");
  await sees(/^Correct$/);
  await fill("Its output", "0");
  await seesNo(/^Correct$/);
});

onBoth("supposed cells look like no settled one", "", async ({ page, paste, press, sees }) => {
  await paste(bulbs("generate light-up --size 10x10 --difficulty expert"));
  const supposed = page.locator(".grid .supposed-bulb:not(.new-dot)");
  while ((await supposed.count()) === 0) {
    if (await page.getByText("Grade of this step").count()) await press("Mark it");
    await press("Hint");
    await sees("Grade of this step");
  }
  const lookOf = (cell) => {
    const { borderStyle, borderColor, backgroundColor } = getComputedStyle(cell, "::before");
    return [borderStyle, borderColor, backgroundColor];
  };
  const look = await supposed.first().evaluate(lookOf);
  await press("Solution");
  const settled = await page.locator(".grid .bulb").first().evaluate(lookOf);
  assert.equal(look[0], "dashed");
  assert.ok(look.every((value, index) => value !== settled[index]));
});

test("a link that is cut anywhere is refused, and links of version 1 open", () =>
  visit("", async ({ page, press, sees, seesCell }) => {
    const follow = (fragment) => page.evaluate((fragment) => (location.hash = fragment), fragment);
    for (const [old, words] of [
      [`#play/${BOARD}`, "clue 2"],
      [`#garden/${GARDEN}`, "land"],
    ]) {
      await follow(old);
      await seesCell(1, 3, words);
      const whole = new URL(page.url()).hash;
      assert.match(whole, /\/r\dc5\//);
      for (let length = whole.indexOf("/") + 1; length < whole.length; length++) {
        await follow(whole.slice(0, length));
        await sees("This address holds no puzzle");
        await press("Dismiss");
      }
    }
  }));
