// The engines in the browser against the command. A model's solver and size show that it really ran.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { bulbs, launch } from "./browser.js";

const { visit, close } = await launch();
after(close);

async function assertAgreement({ page, press, choose }) {
  await page.getByRole("grid").waitFor();
  const isBoard = page.url().includes("/board/");
  await press("Compare");
  if (isBoard) await choose("Objective", "most");
  await press("Run");
  await page.locator(".verdict").waitFor();
  const input = await page.getByLabel("Its input").inputValue();
  const ours = JSON.parse(bulbs(isBoard ? "solve --json --objective most" : "solve --json", input));
  const rows = await page
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  const answer =
    ours.status === "unsolvable"
      ? /^no solution$/
      : new RegExp(`^${ours.bulbs?.length ?? ours.flowers} (bulb|flower)s?$`);
  for (const [index, contender] of [/^native$/, /^sat.*varisat$/, /^ilp.*microlp$/].entries()) {
    assert.match(rows[index][0], contender);
    assert.match(rows[index][1], answer, input);
    assert.match(rows[index][3], index === 0 ? /^$/ : /^\d+ × \d+$/);
  }
  assert.equal(await page.locator(".verdict").textContent(), "They agree");
  return input;
}

test("the samples", () =>
  visit("", async (controls) => {
    const samples = await controls.page
      .locator("section", { hasText: "Samples" })
      .getByRole("button")
      .allTextContents();
    assert.ok(samples.length >= 5);
    for (const sample of samples) {
      await controls.press("Open");
      await controls.press(sample);
      await assertAgreement(controls);
    }
  }));

test("200 seeded puzzles", () =>
  visit("", async (controls) => {
    const boards = ["", "--ambiguous", "--unsolvable"].map((kind) => `light-up --size 8x8 ${kind}`.trim());
    const records = [...boards, "garden --size 9x11 --sites 7"].flatMap((kind) =>
      bulbs(`generate ${kind} --count 50 --to judge --json`).trim().split("\n"),
    );
    assert.equal(records.length, 200);
    for (const { text } of records.map((record) => JSON.parse(record))) {
      await controls.paste(text);
      assert.equal(await assertAgreement(controls), text);
    }
  }));
