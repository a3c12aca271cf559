// Two workers: one for answers that come at once, and one for work that shows its progress and can be cancelled.

import { button, element } from "../ui/dom";
import { clearNotice, showError } from "../ui/notice";
import { Cancelled, Library } from "./library";
import type { Result, Tasks } from "./protocol";

/** Work that ends sooner than this never shows the bar. */
const QUIET_MILLISECONDS = 250;

export const quick = new Library();
const slow = new Library();

const label = element("span");
const progress = element("progress", { ariaLabel: "Progress" });
export const activityBar = element(
  "div",
  { className: "activity", hidden: true },
  label,
  progress,
  button("Cancel", cancelWork),
);
slow.onProgress = (fraction) => (progress.value = fraction);

let latest: symbol | undefined;

/** Whether the notice on show is that of failed work, which later work makes stale. */
let hasFailed = false;

export function isWorking(): boolean {
  return latest !== undefined;
}

export function cancelWork(): void {
  slow.cancel();
}

/**
 * Takes the place of any work in hand. It gives `undefined` if it is cancelled, or fails with a message. A comparison
 * tells `onResult` of each contender as it finishes.
 */
export async function work<T extends keyof Tasks>(
  doing: string,
  task: T,
  request: Tasks[T][0],
  onResult: (result: Result) => void = () => {},
): Promise<Tasks[T][1] | undefined> {
  cancelWork();
  slow.onResult = onResult;
  const [own, start] = [Symbol(), performance.now()];
  latest = own;
  if (hasFailed) clearNotice();
  hasFailed = false;
  progress.removeAttribute("value");
  const timer = setInterval(() => {
    label.textContent = `${doing}… ${Math.floor((performance.now() - start) / 1000)} s`;
    activityBar.hidden = false;
  }, QUIET_MILLISECONDS);
  try {
    return await slow.ask(task, request);
  } catch (error) {
    if (error instanceof Cancelled) return undefined;
    hasFailed = true;
    showError(error);
    return undefined;
  } finally {
    clearInterval(timer);
    if (latest === own) [activityBar.hidden, latest] = [true, undefined];
  }
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
