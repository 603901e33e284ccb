// Workers for long calls. They share no memory, so a page needs no special headers, and a job is
// stopped by ending its worker.
import { refuseType } from "./arguments.js";
import { RazzError } from "./error.js";
import type { JobInput, JobName, JobOutput } from "./jobs.js";
import type { Reply, Request } from "./messages.js";
import { fileError, startThread, type Thread } from "./platform.js";
import type { Recipe } from "./recipe.js";

/** The part of an AbortSignal that is used. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

/** What every long call takes. */
export interface Control {
  /** Stops the work, and rejects the promise with its reason. */
  readonly signal?: Signal;
  /** Called about twenty times a second. If it throws, the work stops and the promise rejects. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** @internal */
export const CONTROLS = ["signal", "onProgress"] as const;

/** @internal */
export function asControl({
  signal,
  onProgress,
}: Partial<Record<keyof Control, unknown>>): Control {
  if (signal != null && typeof (signal as Signal).addEventListener !== "function") {
    refuseType("signal", "an AbortSignal", signal);
  }
  if (onProgress != null && typeof onProgress !== "function") {
    refuseType("onProgress", "a function", onProgress);
  }
  return { signal: signal ?? undefined, onProgress: onProgress ?? undefined } as Control;
}

const listening = new WeakMap<Signal, { aborts: Set<() => void>; listener: () => void }>();

/** Calls share one listener, since Node warns of over ten. Gives a way to stop listening. */
function onAbort(signal: Signal, abort: () => void): () => void {
  const aborts = listening.get(signal)?.aborts ?? new Set();
  const listener = listening.get(signal)?.listener ?? (() => [...aborts].map((each) => each()));
  listening.set(signal, { aborts, listener });
  if (aborts.add(abort).size === 1) signal.addEventListener("abort", listener);
  return () => {
    if (aborts.delete(abort) && aborts.size === 0) signal.removeEventListener("abort", listener);
  };
}

/** @internal Ends the wait for `work` if the signal aborts first. */
export function unlessAborted<Result>(work: Promise<Result>, { signal }: Control): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    work.then(resolve, reject).finally(onAbort(signal, abort));
  });
}

/** WebAssembly's memory never shrinks, so a worker that has grown past this is ended. */
const MOST_BYTES_TO_KEEP = 2 ** 27;

interface Slot {
  readonly thread: Thread;
  /** The strategies' files that it has loaded. */
  readonly files: Set<number>;
  hasNetworks?: boolean;
  hear?: (reply: Reply) => void;
}

/** @internal */
export class Pool {
  /** The value networks' file, once it has been fetched. Each worker is sent it once. */
  networks: Uint8Array | undefined;
  readonly #idle = new Set<Slot>();
  /** Each takes its turn, in order. */
  readonly #waiting = new Set<() => void>();
  #running = 0;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly script: URL,
    private readonly size: number,
  ) {}

  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    recipes: readonly (Recipe | undefined)[],
    control: Control,
  ): Promise<JobOutput<Name>> {
    let start = () => {};
    const turn = new Promise<void>((resolve) => {
      start = resolve;
    });
    this.#waiting.add(start);
    this.#startNext();
    try {
      await unlessAborted(turn, control);
      return (await this.#runNow({ name, input, recipes }, control)) as JobOutput<Name>;
    } finally {
      if (!this.#waiting.delete(start)) this.#running--;
      this.#startNext();
    }
  }

  #startNext(): void {
    const [start] = this.#waiting;
    if (!start || this.#running >= this.size) return;
    this.#waiting.delete(start);
    this.#running++;
    start();
  }

  async #runNow(
    job: Pick<Request, "name" | "input" | "recipes">,
    control: Control,
  ): Promise<unknown> {
    const slot = this.#take();
    let isWorthKeeping = false;
    try {
      const last = new Promise<Exclude<Reply, { kind: "progress" }>>((resolve, reject) => {
        slot.hear = (reply) => {
          if (reply.kind !== "progress") return resolve(reply);
          try {
            // It may be async, and its failure must not go unhandled.
            Promise.resolve(control.onProgress?.(reply.done, reply.total)).catch(reject);
          } catch (error) {
            slot.hear = undefined;
            reject(error);
          }
        };
      });
      const request: Request = {
        ...job,
        module: this.module,
        recipes: job.recipes.map((recipe) => recipe && unlessSent(recipe, slot.files)),
        wantsProgress: control.onProgress !== undefined,
        networks: slot.hasNetworks ? undefined : this.networks,
      };
      slot.hasNetworks = this.networks !== undefined;
      slot.thread.postMessage(request, []);
      const reply = await unlessAborted(last, control);
      if (reply.kind === "error") throw new RazzError(reply.message, reply.code);
      isWorthKeeping = reply.memory <= MOST_BYTES_TO_KEEP;
      return reply.output;
    } finally {
      slot.hear = undefined;
      slot.thread.keepAlive(false);
      if (isWorthKeeping) this.#idle.add(slot);
      else slot.thread.terminate();
    }
  }

  #take(): Slot {
    const [slot = this.#start()] = this.#idle;
    this.#idle.delete(slot);
    slot.thread.keepAlive(true);
    return slot;
  }

  #start(): Slot {
    const slot: Slot = { thread: startThread(this.script), files: new Set() };
    slot.thread.listen((reply: Reply) => slot.hear?.(reply));
    slot.thread.onFailure((cause) => {
      this.#idle.delete(slot);
      const { message, code } = fileError(this.script, cause);
      slot.hear?.({ kind: "error", message, code });
    });
    return slot;
  }
}

function unlessSent(recipe: Recipe, sent: Set<number>): Recipe {
  const { id } = recipe.file;
  if (sent.has(id)) return { ...recipe, file: { id } };
  sent.add(id);
  return recipe;
}
