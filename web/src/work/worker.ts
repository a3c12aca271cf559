// Runs the library off the page's thread, one request at a time.

import init, { ask, read } from "../../generated/binding.js";
import type { Message, Order, Request } from "./protocol";

function tell(message: Message): void {
  postMessage(message);
}

Object.assign(globalThis, {
  reportProgress: (progress: number) => tell({ progress }),
  reportResult: (result: string) => tell({ result }),
});

const loaded = new Promise((resolve) => {
  addEventListener("message", ({ data }: MessageEvent<Order>) => {
    if (data instanceof WebAssembly.Module) resolve(init({ module_or_path: data }));
    else void serve(data);
  });
});

async function serve(request: Request): Promise<void> {
  try {
    await loaded;
    tell({ json: request.task === "read" ? read(request.bytes, request.format) : ask(JSON.stringify(request)) });
  } catch (thrown) {
    // The library throws its messages as strings. Anything else is a trap, such as memory running out.
    tell(typeof thrown === "string" ? { error: thrown } : { crash: String(thrown) });
  }
}
