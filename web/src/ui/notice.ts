// Errors and warnings, above every part.

import { button, element, sentence } from "./dom";

export const notice = element("div", { role: "alert", className: "notice" });

/** The library's advice names the command's flags, which the page does not have. */
function withoutFlags(message: string): string {
  return message
    .replace(/read it with `--from \w+`/, "choose that format, and open it again")
    .replace(/; [^;]*--[a-z].*$/, "");
}

export function showNotice(title: string, messages: readonly string[]): void {
  const lines = messages.map((message) => element("p", {}, sentence(withoutFlags(message))));
  notice.replaceChildren(element("div", {}, element("strong", {}, title), ...lines), button("Dismiss", clearNotice));
  notice.scrollIntoView({ block: "nearest" });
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
