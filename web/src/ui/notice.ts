// Errors and warnings. They lie over the foot of the page, so that nothing moves when they come or go.

import { button, element, row, sentence } from "./dom";

export const notice = element("div", { role: "alert", className: "notice" });

/** The library's advice names the command's words and flags, which the page does not have. */
export function forThePage(message: string): string {
  return message
    .replace("`analyze`", "the report in Set")
    .replace(/read it with `--from \w+`/, "choose that format, and open it again")
    .replace(/; [^;]*--[a-z].*$/, "");
}

export function showNotice(title: string, messages: readonly string[], ...offers: HTMLElement[]): void {
  const lines = messages.map((message) => element("p", {}, sentence(forThePage(message))));
  const words = element("div", {}, element("strong", {}, title), ...lines);
  notice.replaceChildren(words, row(...offers, button("Dismiss", clearNotice)));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showError(error: unknown): void {
  showNotice("That did not work", [messageOf(error)]);
}

export function clearNotice(): void {
  notice.replaceChildren();
}
