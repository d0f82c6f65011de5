// One job in a worker of its own. Ending the worker is the only way to give wasm memory back.

import { type ErrorCode, PickwiseError } from "../error.js";
import { nodeModule } from "../platform.js";

export interface JobOptions {
  /** Is told the share of the work that is done, from 0 to 1. */
  progress?: (share: number) => void;
  /** Stops the work, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

type Reply<T> = { share: number } | { answer: T } | { code: ErrorCode; message: string };

export interface Script {
  /** Starts it in a browser. Bundlers know a worker only by `new Worker(new URL("…", import.meta.url))` written out. */
  start(): Worker;
  /** Where it is with no bundler. A bare `import.meta.url` is not used, as webpack makes a path on the disk of that. */
  url(): URL;
}

export function run<T>(script: Script, request: unknown, transfer: Transferable[], options: JobOptions): Promise<T> {
  const { progress, signal } = options;
  let end = (): void => {};
  return new Promise<T>((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    const failed = ({ message }: { message?: string }): void => {
      reject(new PickwiseError("fault", `pickwise's worker failed: ${message ?? "its script did not load"}`));
    };
    const replied = (reply: Reply<T>): void => {
      try {
        if ("share" in reply) progress?.(reply.share);
        else if ("answer" in reply) resolve(reply.answer);
        else reject(new PickwiseError(reply.code, reply.message));
      } catch (error) {
        reject(error);
      }
    };
    const worker = start(script, replied, failed);
    end = () => {
      worker.terminate();
      signal?.removeEventListener("abort", abort);
    };
    signal?.addEventListener("abort", abort);
    worker.postMessage(request, transfer);
  }).finally(() => end());
}

interface Running {
  postMessage(message: unknown, transfer: Transferable[]): void;
  terminate(): void;
}

function start(
  script: Script,
  replied: (reply: never) => void,
  failed: (error: { message?: string }) => void,
): Running {
  const { url } = script;
  const threads = typeof Worker === "undefined" && nodeModule("node:worker_threads");
  if (threads) {
    const worker = new threads.Worker(url(), { execArgv: [] });
    worker.on("message", replied);
    worker.on("error", failed);
    return worker;
  }
  // A worker's script must be of the page's own origin, but it may import one from a CDN.
  const foreign = url().protocol.startsWith("http") && url().origin !== location.origin;
  const worker = foreign ? new Worker(importerOf(url()), { type: "module" }) : script.start();
  worker.onmessage = ({ data }) => replied(data as never);
  worker.onerror = (event) => {
    event.preventDefault();
    failed(event);
  };
  return worker;
}

const importers = new Map<string, string>();

function importerOf({ href }: URL): string {
  const source = new Blob([`import ${JSON.stringify(href)};`], { type: "text/javascript" });
  if (!importers.has(href)) importers.set(href, URL.createObjectURL(source));
  return importers.get(href) as string;
}

/** The worker's side: answers the one request. */
export function serve<Request>(
  work: (request: Request, progress: (share: number) => void) => Promise<[unknown, Transferable[]]>,
): void {
  const port = nodeModule("node:worker_threads")?.parentPort;
  const post = (reply: Reply<unknown>, transfer: Transferable[] = []): void =>
    port ? port.postMessage(reply, transfer) : postMessage(reply, { transfer });
  const answer = (request: Request): void => {
    work(request, (share) => post({ share })).then(
      ([answer, transfer]) => post({ answer }, transfer),
      (error: Error) => post({ code: error instanceof PickwiseError ? error.code : "fault", message: error.message }),
    );
  };
  if (port) port.on("message", answer);
  else addEventListener("message", ({ data }) => answer(data));
}
