// Serves the built page under a path of its own, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { preview } from "vite";

export const WEB = fileURLToPath(new URL("..", import.meta.url));

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? places.find(existsSync) ?? assert.fail("put chromium on the PATH, or set CHROMIUM");
}

/** What the command prints, whatever its exit code below 2. */
export function bulbs(words, input = "") {
  try {
    return execFileSync(join(WEB, "../target/debug/bulbs"), words.split(" "), { input, encoding: "utf8" });
  } catch (error) {
    if (error.status !== 1) throw error;
    return error.stdout;
  }
}

export async function launch() {
  const server = await preview({
    root: WEB,
    base: "/any/path/",
    logLevel: "silent",
    preview: { host: "127.0.0.1", port: 0 },
  });
  const [home] = server.resolvedUrls.local;
  const browser = await chromium.launch({ executablePath: findChromium() });

  /** Runs `drive` on a fresh page, which must log no error and ask for nothing but its own files. */
  async function visit(fragment, drive, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, ...options });
    const [page, faults] = [await context.newPage(), []];
    context.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(home + fragment);
    await page.locator("nav [aria-current]").waitFor();
    try {
      await drive(controls(page));
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  }
  return { visit, close: () => Promise.all([browser.close(), server.close()]) };
}

/** The page as a user of a screen reader finds it. Each `sees` waits for its text. */
function controls(page) {
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const cell = (row, column) => page.locator(`[role=gridcell][aria-label^="row ${row}, column ${column},"]`);
  const fill = (label, value) => page.getByLabel(label, { exact: true }).fill(`${value}`);
  return {
    page,
    press,
    cell,
    fill,
    tool: (name) => page.getByRole("radio", { name, exact: true }).check(),
    choose: (label, value) => page.getByLabel(label, { exact: true }).selectOption(value),
    sees: (text) => page.getByText(text).first().waitFor(),
    seesCell: (row, column, words) =>
      page.getByRole("gridcell", { name: `row ${row}, column ${column}, ${words}`, exact: true }).waitFor(),
    async paste(text) {
      await press("Open");
      await fill("A link, a game ID or a grid", text);
      await press("Open it");
    },
  };
}
