// What people expect of such a page.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { BOARD, bulbs, GARDEN, launch } from "./browser.js";

const { visit, onBoth, close } = await launch();
after(close);

onBoth("a first visit shows the rules, and how to mark", "#play", async ({ page, assertOnScreen }) => {
  const advice = page.getByRole("status", { name: "Advice" });
  assert.match(await advice.textContent(), /Light every white cell.*a bulb.*a dot/);
  await assertOnScreen(advice);
});

onBoth("a solved board offers one of its size and grade", "", async ({ page, paste, press, sees, seesNo }) => {
  await paste(bulbs("generate light-up --size 8x9 --difficulty medium"));
  await page.getByRole("grid").waitFor();
  await press("Solution");
  await press("Next puzzle");
  await seesNo("Solved!");
  assert.match(page.url(), /r8c9\/[^od]*$/);
  await press("Set");
  await sees("Unique medium");
});

onBoth("a wrong mark's hint says why", `#play/${BOARD}`, async ({ mark, press, sees, seesCell }) => {
  await mark(1, 2);
  await press("Hint");
  await sees("A bulb at r1c2 would be one too many for the 0 at r1c1.");
  await press("Take back");
  await seesCell(1, 2, "white");
});

onBoth("the page's own link can be pasted, and a chosen format does not stick", "", async (controls) => {
  const { paste, press, choose, labelled, sees, seesCell } = controls;
  await choose("Format", "text");
  await paste(".1\n..");
  await seesCell(1, 2, "clue 1");
  await press("Open");
  assert.equal(await labelled("Format").inputValue(), "");
  await paste(" https://example.org/bulbs/#play/board/r3c5/0w2ow_wwwww_xww0x\n");
  await seesCell(1, 4, "bulb, lit");
  await paste("https://example.org/bulbs/#play/board/r3c5/0w2ow_wwwww");
  await sees("cut off");
});

onBoth(
  "a setter copies the link",
  `#set/${BOARD}`,
  async ({ page, press, sees }) => {
    await sees("Unique easy");
    await press("Copy link");
    await sees("Copied.");
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /#play\/board\/r3c5\/0w2ww_wwwww_xww0x$/);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

onBoth("a judged answer is drawn", `#compare/${BOARD}`, async ({ paste, press, fill, sees, seesCell }) => {
  await fill("Its output", "0 0 0 1 0\n0 1 1 0 0\n0 0 0 0 0");
  await press("Judge it");
  await seesCell(2, 2, "bulb, lit, breaks a rule");
  await paste(`#compare/${GARDEN}`);
  await fill("Its output", "1");
  await press("Judge it");
  await sees("A better placement");
  await seesCell(1, 3, "land, flower at second 2");
});

test("without its WebAssembly, the page says so plainly", () =>
  visit("", ({ sees }) => sees("The solver could not be loaded"), {
    before: (context) => context.route("**/*.wasm", (route) => route.fulfill({ body: "<html>Not here</html>" })),
  }));
