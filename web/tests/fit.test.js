// The page fits a phone, a window and a sheet of paper.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { BOARD, bulbs, launch, PHONE } from "./browser.js";

const { visit, onBoth, close } = await launch();
after(close);

const sideOf = async (cell) => (await cell.boundingBox()).width;

/** Puts fingers on the screen at `from`, and slides each to its place in `to`. */
async function slide(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const after = (share) =>
    from.map(([x, y], id) => ({ id, x: x + share * (to[id][0] - x), y: y + share * (to[id][1] - y) }));
  await touch("touchStart", after(0));
  for (let step = 1; step <= 10; step++) await touch("touchMove", after(step / 10));
  // Fingers that come to rest leave no fling, which would swallow the next tap.
  await page.waitForTimeout(200);
  await touch("touchEnd", []);
}

onBoth("a hint and the end are seen together with the board", "", async (controls) => {
  const { page, paste, press, mark, sees, assertOnScreen } = controls;
  const board = bulbs("generate light-up --size 10x10 --difficulty hard");
  await paste(board);
  await page.getByRole("grid").waitFor();
  await press("Hint");
  await sees("Grade of this step");
  await assertOnScreen(page.getByRole("status", { name: "Advice" }));
  await assertOnScreen(page.getByRole("grid"));
  for (const [row, column] of JSON.parse(bulbs("solve --json", board)).bulbs) await mark(row, column);
  await assertOnScreen(page.getByText("Solved!"));
  await assertOnScreen(page.getByRole("grid"));
});

test("a 25x25 board has cells for a finger, and zooms and pans", () =>
  visit(
    "",
    async ({ page, paste, press, cell, assertOnScreen }) => {
      await paste(bulbs("generate light-up --size 25x25"));
      const first = await sideOf(cell(1, 1));
      assert.ok(first >= 32, `${first}`);
      await slide(page, [[300, 400]], [[100, 200]]);
      await page.waitForFunction(() => document.querySelector(".grid-frame").scrollLeft > 100);
      await press("Fit");
      await assertOnScreen(page.getByRole("grid"));
      const fitted = await sideOf(cell(1, 1));
      const [near, far] = [20, 60].map((gap) => [-gap, gap].map((shift) => [200 + shift, 250]));
      await slide(page, near, far);
      assert.ok((await sideOf(cell(1, 1))) >= 2 * fitted);
      assert.equal(await page.locator(".grid .bulb").count(), 0);
    },
    PHONE,
  ));

onBoth("a puzzle that is opened from far down comes into view", "#garden", async (controls) => {
  const { page, press, cell, fill, assertOnScreen } = controls;
  await fill("Rows", 13);
  await press("Generate");
  await cell(13, 1).waitFor();
  await assertOnScreen(page.getByRole("grid"));
  await press("Open");
  await press("Hard 10x10");
  await cell(10, 10).waitFor();
  await assertOnScreen(page.getByRole("grid"));
});

onBoth("a 50x50 garden fits, and can be zoomed", "", async ({ page, paste, press, cell, assertOnScreen }) => {
  await paste(bulbs("generate garden --size 50x50"));
  await cell(50, 50).waitFor();
  await assertOnScreen(page.getByRole("grid"));
  assert.ok(await page.locator(".grid-frame").evaluate((frame) => frame.scrollHeight <= frame.clientHeight));
  const fitted = await sideOf(cell(1, 1));
  await press("Zoom in");
  assert.ok((await sideOf(cell(1, 1))) > fitted);
});

onBoth("dragging paints a garden, as one step", "#garden", async (controls) => {
  const { page, hasTouch, press, tool, cell, seesCell } = controls;
  await press("Bare land");
  await tool("Lake");
  const centre = async (column) => {
    const { x, y, width } = await cell(2, column).boundingBox();
    return [x + width / 2, y + width / 2];
  };
  const [from, to] = [await centre(2), await centre(9)];
  if (hasTouch) await slide(page, [from], [to]);
  else {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up();
  }
  await seesCell(2, 9, "lake");
  assert.equal(await page.getByRole("gridcell", { name: "lake" }).count(), 8);
  await press("Undo");
  await seesCell(2, 2, "land");
  assert.equal(await page.getByRole("gridcell", { name: "lake" }).count(), 0);
});

test("a tall board prints on one page, with its title", () =>
  visit(`#set/${BOARD}`, async ({ page, enter, fill, cell }) => {
    await fill("Title", "<b>Tall</b> ".repeat(6));
    for (const rows of [17, 40, 100]) {
      await enter("Rows", rows);
      await cell(rows, 1).waitFor({ state: "attached" });
      for (const format of ["A4", "Letter"]) {
        const pages = (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g);
        assert.equal(pages.length, 1, `${rows} rows on ${format}`);
      }
    }
    await page.emulateMedia({ media: "print" });
    assert.ok(await page.getByRole("heading", { name: "<b>Tall</b>" }).isVisible());
  }));
