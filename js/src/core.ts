// One instance of the WebAssembly module, and the way to call it.
import * as abi from "./abi.js";
import { type ErrorCode, RazzError } from "./error.js";
import { getInt64, type Struct } from "./struct.js";

interface Exports extends abi.Functions {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): number;
  free(at: number): void;
  progress_function(): number;
  open_networks(): number;
}

/** A C function that writes text or bytes. */
type Writer = (at: number, capacity: number, length: number) => number;

const SCRATCH_BYTES = 2 ** 17;
const USUAL_TEXT_BYTES = 2 ** 15;
const WASI_NOT_SUPPORTED = 52;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

export class Core {
  readonly c: Exports;
  /** Told of long work that was given `c.progress_function()`. It must not throw. */
  onProgress: (done: number, total: number) => void = () => {};
  /** The value networks' file, once it has been fetched. */
  networks: Uint8Array | undefined;
  #memory: DataView;
  #bytes: Uint8Array<ArrayBuffer>;
  #scratchEnd: number;
  #next: number;
  readonly #blocks: number[] = [];

  static async create(module: WebAssembly.Module): Promise<Core> {
    let core: Core;
    const unsupported = () => WASI_NOT_SUPPORTED;
    const instance = await WebAssembly.instantiate(module, {
      razz: {
        progress: (done: number, total: number) => core.onProgress(done, total),
        networks(at: number, room: number) {
          const file = core.networks ?? [];
          if (file.length <= room) core.#bytes.set(file, at);
          return file.length;
        },
      },
      env: { emscripten_notify_memory_growth: () => core.#grown() },
      wasi_snapshot_preview1: {
        random_get(at: number, length: number) {
          crypto.getRandomValues(core.#bytes.subarray(at, at + length));
          return 0;
        },
        clock_time_get(_clock: number, _precision: bigint, at: number) {
          core.#memory.setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
          return 0;
        },
        environ_sizes_get: unsupported,
        environ_get: unsupported,
        fd_close: unsupported,
      },
    });
    core = new Core(instance.exports as unknown as Exports);
    return core;
  }

  private constructor(exports: Exports) {
    this.c = exports;
    exports._initialize();
    this.#next = exports.malloc(SCRATCH_BYTES);
    this.#scratchEnd = this.#next + SCRATCH_BYTES;
    this.#memory = new DataView(exports.memory.buffer);
    this.#bytes = new Uint8Array(exports.memory.buffer);
  }

  #grown(): void {
    this.#memory = new DataView(this.c.memory.buffer);
    this.#bytes = new Uint8Array(this.c.memory.buffer);
  }

  /** It lasts until the next call, which may move the memory. */
  get memory(): DataView {
    return this.#memory;
  }

  /** Throws for a status other than success. */
  check(status: number): void {
    if (status === abi.OK) return;
    const message = this.string(this.c.razz_last_error()).replace(abi.FIELD_NAMES, camelCase);
    throw new RazzError(message, this.string(this.c.razz_last_error_code()) as ErrorCode);
  }

  /** All that `work` allocates is freed when it ends. */
  frame<Result>(work: () => Result): Result {
    const next = this.#next;
    const blocks = this.#blocks.length;
    try {
      return work();
    } finally {
      this.#next = next;
      while (this.#blocks.length > blocks) this.c.free(this.#blocks.pop() ?? 0);
    }
  }

  allocate(bytes: number): number {
    const at = this.#next;
    if (bytes <= this.#scratchEnd - at) {
      this.#next += (bytes + 7) & ~7;
      return at;
    }
    const block = bytes < 2 ** 31 ? this.c.malloc(bytes) : 0;
    if (block === 0) throw new RazzError(`there is no room for ${bytes} bytes`, "out_of_memory");
    this.#blocks.push(block);
    return block;
  }

  put(bytes: ArrayBufferView): number {
    const at = this.allocate(bytes.byteLength);
    this.#bytes.set(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength), at);
    return at;
  }

  /** Null for no text. */
  putText(text: string | undefined): number {
    return text === undefined ? 0 : this.put(encoder.encode(`${text}\0`));
  }

  /** Its place and its length. */
  putJson(text: string): [number, number] {
    const bytes = encoder.encode(text);
    return [this.put(bytes), bytes.length];
  }

  putTexts(texts: readonly string[]): number {
    return this.put(Uint32Array.from(texts, (text) => this.putText(text)));
  }

  /** Null for no list. */
  putChips(chips: readonly number[] | undefined): number {
    return chips === undefined ? 0 : this.put(BigInt64Array.from(chips, BigInt));
  }

  putStruct<Fields>(struct: Struct<Fields>, value: Partial<Fields>): number {
    const at = this.allocate(struct.bytes);
    this.#bytes.fill(0, at, at + struct.bytes);
    struct.write(this.#memory, at, value);
    return at;
  }

  /** Each of these makes a call, which may allocate its arguments, and gives what it wrote. */
  getStruct<Fields>(struct: Struct<Fields>, call: (at: number) => number): Fields {
    return this.frame(() => {
      const at = this.allocate(struct.bytes);
      this.#memory.setUint32(at, struct.bytes, true);
      this.check(call(at));
      return struct.read(this.#memory, at);
    });
  }

  /** Any number that is not negative, or a pointer. */
  getNumber(call: (at: number) => number): number {
    return this.frame(() => {
      const at = this.allocate(8);
      this.#memory.setFloat64(at, 0);
      this.check(call(at));
      return getInt64(this.#memory, at);
    });
  }

  getText(write: Writer): string {
    return this.#written(write, (bytes) => decoder.decode(bytes));
  }

  getBytes(write: Writer): Uint8Array<ArrayBuffer> {
    return this.#written(write, (bytes) => bytes.slice());
  }

  #written<Result>(write: Writer, take: (bytes: Uint8Array<ArrayBuffer>) => Result): Result {
    return this.frame(() => {
      const lengthAt = this.allocate(4);
      const length = () => this.#memory.getUint32(lengthAt, true);
      let at = this.allocate(USUAL_TEXT_BYTES);
      let status = write(at, USUAL_TEXT_BYTES, lengthAt);
      if (status === abi.TOO_SMALL) {
        at = this.allocate(length() + 1);
        status = write(at, length() + 1, lengthAt);
      }
      this.check(status);
      return take(this.#bytes.subarray(at, at + length()));
    });
  }

  copyOf(at: number, bytes: number): ArrayBuffer {
    return this.#bytes.buffer.slice(at, at + bytes);
  }

  string(at: number): string {
    return decoder.decode(this.#bytes.subarray(at, this.#bytes.indexOf(0, at)));
  }
}
