// Serves the built page under a path of its own, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { preview } from "vite";

export const WEB = fileURLToPath(new URL("..", import.meta.url));

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** A board as a link of version 1, and a garden. */
export const BOARD = "board/0w2ww_wwwww_xww0x";
export const GARDEN = "garden/1/1/21112_01110";

export function findBrowser(setting, names) {
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return (
    process.env[setting] ?? places.find(existsSync) ?? assert.fail(`put ${names[0]} on the PATH, or set ${setting}`)
  );
}

/** What the command prints, unless it takes the input for bad. */
export function bulbs(words, input = "") {
  try {
    return execFileSync(join(WEB, "../target/debug/bulbs"), words.split(" "), { input, encoding: "utf8" });
  } catch (error) {
    if (![1, 3].includes(error.status)) throw error;
    return error.stdout;
  }
}

export async function serve() {
  const server = await preview({
    root: WEB,
    base: "/any/path/",
    logLevel: "silent",
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { server, home: server.resolvedUrls.local[0] };
}

export async function launch() {
  const { server, home } = await serve();
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  const browser = await chromium.launch({ executablePath });

  /** Runs `drive` on a fresh page, which must log no error and ask for nothing but its own files. */
  async function visit(fragment, drive, { before, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, ...options });
    const faults = [];
    context.setDefaultTimeout(15_000);
    context.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
    await before?.(context);
    async function newTab(fragment) {
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      await page.goto(home + fragment);
      await page.locator("nav [aria-current], main [role=alert]").waitFor();
      return { ...controls(page, options.hasTouch), newTab };
    }
    try {
      await drive(await newTab(fragment));
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  }

  /** A test that runs twice: with a mouse, and with a finger on a phone. */
  function onBoth(title, fragment, drive, options = {}) {
    test(`${title}, with a mouse`, () => visit(fragment, drive, options));
    test(`${title}, on a phone`, () => visit(fragment, drive, { ...options, ...PHONE }));
  }
  return { visit, onBoth, close: () => Promise.all([browser.close(), server.close()]) };
}

/** The page as a user of a screen reader finds it. Each `sees` waits for its text. */
function controls(page, hasTouch) {
  const hit = (locator) => (hasTouch ? locator.tap() : locator.click());
  const button = (name) => page.getByRole("button", { name, exact: true });
  const press = (name) => hit(button(name));
  const cell = (row, column) => page.locator(`[role=gridcell][aria-label^="row ${row}, column ${column},"]`);
  const labelled = (label) => page.getByLabel(label, { exact: true });
  const fill = (label, value) => labelled(label).fill(`${value}`);
  return {
    page,
    hasTouch,
    hit,
    button,
    press,
    cell,
    labelled,
    fill,
    mark: (row, column) => hit(cell(row, column)),
    tool: (name) => page.getByRole("radio", { name, exact: true }).check(),
    choose: (label, value) => labelled(label).selectOption(value),
    sees: (text) => page.getByText(text).first().waitFor(),
    seesNo: (text) => page.getByText(text).first().waitFor({ state: "hidden" }),
    seesCell: (row, column, words) =>
      page.getByRole("gridcell", { name: `row ${row}, column ${column}, ${words}`, exact: true }).waitFor(),
    /** Fills a field and leaves it, as a user does. */
    async enter(label, value) {
      await fill(label, value);
      await labelled(label).blur();
    },
    async paste(text) {
      await press("Open");
      await fill("A link, a game ID or a grid", text);
      await press("Open it");
    },
    async assertOnScreen(locator) {
      const [{ x, y, width, height }, screen] = [await locator.boundingBox(), page.viewportSize()];
      const fits = x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
      assert.ok(fits, `${locator} is at ${[x, y, width, height]}`);
    },
  };
}
