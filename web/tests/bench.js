// Times a hint and an edit's report on 25x25 boards, from the click to the text on the page.

import { bulbs, launch } from "./browser.js";

/** Runs in the page. */
function timeClick([button, region]) {
  const [target, answer] = [button, `[role=status][aria-label=${region}]`].map((selector) =>
    document.querySelector(selector),
  );
  return new Promise((resolve) => {
    const start = performance.now();
    target.click();
    new MutationObserver(() => resolve(performance.now() - start)).observe(answer, { childList: true });
  });
}

const { visit, close } = await launch();
const times = { hint: [], edit: [] };
await visit("", async ({ page, paste, press }) => {
  for (const id of bulbs("generate light-up --size 25x25 --count 5 --difficulty expert").trim().split("\n")) {
    await paste(id);
    await page.getByRole("grid").waitFor();
    for (let step = 0; step < 60; step++) {
      times.hint.push(await page.evaluate(timeClick, ["main button.primary", "Advice"]));
      await press("Mark it");
    }
    await press("Set");
    for (let edit = 0; edit < 20; edit++) {
      await page.locator("[aria-label=Report][aria-busy=false]").waitFor();
      const cell = `[aria-label^="row ${1 + ((edit * 7) % 25)}, column ${1 + ((edit * 11) % 25)},"]`;
      times.edit.push(await page.evaluate(timeClick, [cell, "Report"]));
    }
  }
});
await close();
for (const [name, all] of Object.entries(times)) {
  all.sort((a, b) => a - b);
  console.log(
    `${name}: median ${all[all.length >> 1].toFixed(1)} ms, slowest ${all.at(-1).toFixed(1)} ms of ${all.length}`,
  );
}
