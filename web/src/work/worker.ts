// Runs the library off the page's thread, one request at a time.

import init, { ask, read } from "../../generated/binding.js";
import type { Message, Order } from "./protocol";

function tell(message: Message): void {
  postMessage(message);
}

Object.assign(globalThis, {
  reportProgress: (progress: number) => tell({ progress }),
  reportResult: (result: string) => tell({ result }),
});

async function serve({ module, request }: Order): Promise<void> {
  try {
    await init({ module_or_path: module });
    tell({ json: request.task === "read" ? read(request.bytes, request.format) : ask(JSON.stringify(request)) });
  } catch (thrown) {
    // The library throws its messages as strings. Anything else is a trap, such as memory running out.
    tell(typeof thrown === "string" ? { error: thrown } : { crash: String(thrown) });
  }
}

addEventListener("message", (event: MessageEvent<Order>) => void serve(event.data));
