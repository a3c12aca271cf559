import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { BOARD, bulbs, launch, PHONE, WEB } from "./browser.js";

const { visit, close } = await launch();
after(close);

test("open: a link, a dropped file, a choice, and a generated board", () =>
  visit("", async ({ page, paste, press, choose, sees, seesCell }) => {
    await paste("https://puzz.link/p?akari/5/3/5ck.h0./");
    await seesCell(1, 3, "clue 2");
    await page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "two.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [...Buffer.from("\ufeff2x2:d\r\n3x2:a1d\r\n", "utf16le")],
    );
    await press("Line 2: 2x3");
    await seesCell(1, 2, "clue 1");
    await press("Open");
    await choose("Difficulty", "hard");
    await press("Generate");
    await page.getByRole("grid").waitFor();
    await press("Set");
    await sees(/^hard$/);
  }));

test("open: an error names its line, and pasted text stays text", () =>
  visit("#play/board/ww_w", async ({ page, paste, sees }) => {
    await sees("This address holds no puzzle");
    await paste("...\n.#\n...");
    await sees("Line 2: row 2 has 2 cells");
    await paste("<img src=x onerror=alert(1)> hello");
    await sees("<img src=x");
    await paste(`101x2:${"z".repeat(7)}t`);
    await sees("up to 100 cells a side");
    assert.equal(await page.locator("img").count(), 0);
  }));

test("open: what may be another puzzle is refused, as the command refuses it", () =>
  visit("", async ({ page, paste, sees, seesCell }) => {
    for (const [text, refusal] of [
      ["https://puzz.link/p?akari/v:/5/3/5ck.h0./", "variant rules"],
      ["https://puzz.link/p?akari/5/3/5ck.h0", "akari/5/3/5ck.h0./"],
      ["https://puzz.link/p?akari/4/3/5ck.h0./", "too many cells"],
      [readFileSync(join(WEB, "../tests/cases/files/penpa-shakashaka.txt"), "utf8"), "not Light Up"],
      ["B W W\n. . .\n. 1 .", "looks like a row"],
    ]) {
      await paste(text);
      await sees(refusal);
      await sees("That is no puzzle that bulbs can read");
      assert.equal(await page.getByRole("grid").count(), 0);
    }
    await paste('[{"pid": "nurikabe", "grid": "1.\\n.."}, {"pid": "akari", "grid": ".1\\n.."}]');
    await seesCell(1, 2, "clue 1");
    await sees("skipped 1 record");
  }));

test("play: light, broken rules, undo, and the address", () =>
  visit(`#play/${BOARD}`, async ({ page, cell, press, sees, seesCell }) => {
    await cell(2, 3).click();
    await seesCell(2, 5, "white, lit");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("b");
    await seesCell(2, 4, "bulb, lit, breaks a rule");
    await press("Check");
    await sees("There is a mistake");
    await press("Hint");
    await sees("the mark at r2c4 is wrong");
    await press("Undo");
    await seesCell(2, 4, "white, lit");
    await page.keyboard.press("Control+y");
    await seesCell(2, 4, "bulb, lit, breaks a rule");
    await cell(2, 4).click({ button: "right" });
    await page.reload();
    await seesCell(2, 3, "bulb, lit");
    await seesCell(2, 4, "dot, lit");
    await press("Check");
    await sees("No mistake so far");
    await press("Solution");
    await sees("Solved!");
  }));

test("play: hints alone solve a board, on a phone", () =>
  visit(
    `#play/${BOARD}`,
    async ({ page, cell, tool, press, sees, seesCell }) => {
      await tool("Dot");
      await cell(1, 2).tap();
      await press("Hint");
      await seesCell(1, 1, "clue 0, has its bulbs, a reason for the hint");
      await seesCell(2, 1, "white, the hint rules this out");
      const steps = JSON.parse(bulbs("hint --all --json", "0+2../...../#..0#")).steps.length;
      for (let step = 0; step < 2 * steps && (await page.getByText("Solved").count()) === 0; step++) {
        await press("Mark it");
        await press("Hint");
        await sees(/Grade of this step|Solved/);
      }
      await sees(/Solved/);
    },
    PHONE,
  ));

test("set: a report after each edit, finished clues, and exports", () =>
  visit("#set/board/www_www_www", async ({ page, cell, tool, press, sees, seesCell }) => {
    await sees(/^6$/);
    await press("Finish the clues");
    await sees("No numbering makes these walls a unique puzzle");
    await cell(1, 2).click();
    await seesCell(3, 2, "wall");
    await tool("4");
    await cell(1, 2).click();
    await seesCell(1, 2, "clue 4, clashes with other clues");
    await cell(1, 2).click();
    await seesCell(1, 1, "white, loose");
    await press("Finish the clues");
    await sees(/^Unique$/);
    await press("Copy for puzz.link");
    await sees(/Copied|is selected/);
    assert.equal(bulbs("count", await page.getByLabel("Link", { exact: true }).inputValue()), "1\n");
    const [download] = await Promise.all([page.waitForEvent("download"), press("Picture")]);
    assert.match(readFileSync(await download.path(), "utf8"), /^<svg/);
    await page.evaluate(() => (window.print = () => (document.title = "printed")));
    await press("Print");
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(
      [await page.title(), await cell(1, 1).isVisible(), await page.locator("nav").isVisible()],
      ["printed", true, false],
    );
  }));

test("garden: doses, the seconds, the optimum and drawing", () =>
  visit("#garden/garden/1/1/21112_01110", async ({ page, cell, tool, fill, press, sees, seesCell }) => {
    await sees("2 the optimum");
    await cell(1, 1).click();
    await tool("Red");
    await cell(1, 5).click();
    await sees("2 your flowers");
    await page.reload();
    await seesCell(1, 3, "land, flower at second 2");
    await fill("Second", 1);
    await seesCell(1, 3, "land");
    await press("Watch");
    await seesCell(2, 3, "land, flower at second 3");
    await tool("Lake");
    await cell(1, 1).click();
    await sees("Too few sites");
    await fill("Rows", 12);
    await press("Generate");
    await cell(12, 1).waitFor();
    await press("Show an optimum");
    await sees("Placed: 2 of 2 green, 2 of 2 red");
  }));

test("compare: a model, and a program's output", () =>
  visit(`#compare/${BOARD}`, async ({ page, fill, press, sees }) => {
    await page.getByRole("checkbox", { name: "ilp-runs" }).check();
    await press("Run");
    await sees("They agree");
    assert.deepEqual(await page.locator("tbody th span").allTextContents(), ["native", "sat", "ilp", "ilp-runs"]);
    await fill("Its output", "0 0 0 1 0\n0 0 1 0 0\n0 1 0 0 0");
    await press("Judge it");
    await sees(/^Correct$/);
    await fill("Its output", "0 0 0 1 0\n0 0 1 0 0\n0 0 0 0 0");
    await press("Judge it");
    await sees("r3c2");
  }));

test("long work shows its progress, leaves the page alive, and can be cancelled", () =>
  visit("", async ({ page, paste, press, cell, sees }) => {
    await paste(bulbs("generate garden --size 60x60 --sites 64 --green 14 --red 15"));
    await page.getByRole("progressbar").waitFor();
    await cell(1, 1).focus();
    await page.keyboard.press("ArrowDown");
    assert.match(await page.evaluate(() => document.activeElement.ariaLabel), /^row 2, column 1/);
    await press("Cancel");
    await page.getByRole("progressbar").waitFor({ state: "hidden" });
    await press("Play");
    await press("Solution");
    await sees("Solved!");
  }));

test("nothing stale stays on show, and the focus is never lost", () =>
  visit(`#compare/${BOARD}`, async ({ page, press, fill, cell, sees }) => {
    for (const name of ["native", "sat", "ilp"]) await page.getByRole("checkbox", { name, exact: true }).uncheck();
    await press("Run");
    await sees("There is no contender");
    await page.getByRole("checkbox", { name: "sat", exact: true }).check();
    await press("Run");
    await page.locator("tbody").waitFor();
    assert.equal(await page.locator("[role=alert]").textContent(), "");
    await press("Garden");
    await fill("Rows", 3);
    await fill("Green doses", 1);
    await press("Generate");
    await cell(4, 1).waitFor({ state: "detached" });
    await press("Bare land");
    await press("Compare");
    await sees("Too few sites");
    assert.equal(await page.getByLabel("Its input").inputValue(), "");
    await press("Open");
    await press("Easy 7x7");
    await page.locator("[role=gridcell]:focus").waitFor();
  }));

test("no part is wider than a phone", () =>
  visit(
    "",
    async ({ page, press, sees }) => {
      await press("Expert 14x14");
      await sees("The rules");
      for (const part of ["Open", "Play", "Set", "Garden", "Compare"]) {
        await press(part);
        if (part === "Compare") await press("Run").then(() => sees("They agree"));
        assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.viewport.width, part);
      }
    },
    PHONE,
  ));

test("the download is at most 1.2 MB compressed", () => {
  const files = readdirSync(join(WEB, "dist"), { recursive: true, withFileTypes: true }).filter((file) =>
    file.isFile(),
  );
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
  assert.ok(bytes > 100_000 && bytes <= 1_200_000, `${bytes} bytes`);
});
