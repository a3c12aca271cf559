// The main path in Firefox. Playwright needs a Firefox of its own, so Puppeteer drives the installed one.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import puppeteer from "puppeteer-core";

import { bulbs, findBrowser, serve } from "./browser.js";

const { server, home } = await serve();
const executablePath = findBrowser("FIREFOX", ["firefox", "firefox-esr"]);
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
after(() => Promise.all([browser.close(), server.close()]));

test("open, play, reload, set, compare and grow a garden, in Firefox", async () => {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const press = (name) => page.locator(`::-p-xpath(//button[.="${name}"][not(@disabled)])`).click();
  const type = (label, text) => page.locator(`[aria-label="${label}"]`).fill(text);
  const mark = (row, column) => page.locator(`[aria-label^="row ${row}, column ${column},"]`).click();
  const sees = (text) => page.waitForFunction((text) => document.body.textContent.includes(text), {}, text);
  const seesCell = (words) => page.waitForSelector(`[aria-label="${words}"]`);

  await page.setViewport({ width: 1200, height: 800 });
  await page.goto(home);
  await type("A link, a game ID or a grid", "https://puzz.link/p?akari/5/3/5ck.h0./");
  await press("Open it");
  await mark(2, 3);
  await seesCell("row 2, column 5, white, lit");
  await press("Hint");
  await press("Mark it");
  await page.reload();
  await press("Undo");
  await seesCell("row 2, column 3, bulb, lit");
  await mark(1, 4);
  await mark(3, 2);
  await sees("Solved!");

  await press("Set");
  await sees("Unique easy");
  await press("Compare");
  await press("Run");
  await sees("They agree");
  await type("Its output", bulbs("solve 5x3:0a2gBb0B --to judge"));
  await press("Judge it");
  await sees("Correct");
  await press("Garden");
  await press("Show an optimum");
  await sees("16 your flowers");
  assert.deepEqual(faults, []);
});
