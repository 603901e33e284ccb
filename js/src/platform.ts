// All that differs between Node and a browser. Node's modules are not imported, so that a bundler
// for browsers has none to resolve.
import { RazzError } from "./error.js";

/** The end of a channel that this thread holds. */
export interface Port {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  listen<Message>(hear: (message: Message) => void): void;
}

export interface Thread extends Port {
  onFailure(hear: (cause: unknown) => void): void;
  /** Whether it keeps a Node process from ending. */
  keepAlive(keeps: boolean): void;
  terminate(): void;
}

interface NodePort {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  on<Value>(event: string, hear: (value: Value) => void): void;
}

interface NodeModules {
  "fs/promises": { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> };
  url: { pathToFileURL(path: string): URL };
  os: { availableParallelism(): number };
  worker_threads: {
    parentPort: NodePort;
    Worker: new (
      url: URL,
      options: { execArgv: string[] },
    ) => NodePort & Record<"ref" | "unref" | "terminate", () => void>;
  };
}

interface NodeProcess {
  versions?: { node?: string };
  getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name];
}

const process = (globalThis as { process?: NodeProcess }).process;

function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  if (process?.versions?.node && !process.getBuiltinModule) {
    throw new RazzError("razz needs Node 20.16 or later", "system_error");
  }
  return process?.getBuiltinModule?.(name);
}

export function fileError(url: URL, cause: unknown): RazzError {
  const why = cause instanceof Error ? cause.message : cause;
  return new RazzError(
    `cannot load ${url.href}: ${why}. If a bundler has left the package's files behind, copy them ` +
      "beside the bundle, or name their folder with load({ from })",
    "system_error",
    { cause },
  );
}

export async function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const files = url.protocol === "file:" ? nodeModule("fs/promises") : undefined;
  try {
    if (files) return await files.readFile(url);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw fileError(url, cause);
  }
}

/** A relative path is from the page, or in Node from the working directory. */
export function folderUrl(folder: string | URL): URL {
  const text = `${String(folder).replace(/[/\\]$/, "")}/`;
  if (/^[a-z]{2,}:/i.test(text)) return new URL(text);
  return (
    nodeModule("url")?.pathToFileURL(text) ??
    new URL(text, globalThis.document?.baseURI ?? location.href)
  );
}

export function cores(): number {
  return nodeModule("os")?.availableParallelism() ?? navigator.hardwareConcurrency;
}

export function startThread(url: URL): Thread {
  const threads = nodeModule("worker_threads");
  if (threads) {
    // The process's own flags, such as --input-type, may not suit a worker.
    const worker = new threads.Worker(url, { execArgv: [] });
    return {
      ...nodePort(worker),
      onFailure: (hear) => worker.on("error", hear),
      keepAlive: (keeps) => (keeps ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  }
  let worker: Worker;
  try {
    worker = new Worker(url);
  } catch (cause) {
    throw fileError(url, cause);
  }
  return {
    ...webPort(worker),
    onFailure: (hear) =>
      worker.addEventListener("error", (event) => hear(event.message ?? "it did not start")),
    keepAlive: () => {},
    terminate: () => worker.terminate(),
  };
}

/** For a worker. */
export function parentPort(): Port {
  const threads = nodeModule("worker_threads");
  return threads ? nodePort(threads.parentPort) : webPort(globalThis as unknown as Worker);
}

function nodePort(port: NodePort): Port {
  return {
    postMessage: (message, transfer) => port.postMessage(message, transfer),
    listen: (hear) => port.on("message", hear),
  };
}

function webPort(port: Worker): Port {
  return {
    postMessage: (message, transfer) => port.postMessage(message, transfer),
    listen: (hear) => port.addEventListener("message", (event) => hear(event.data)),
  };
}
