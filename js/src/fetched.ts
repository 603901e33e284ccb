import { fileError, read } from "./platform.js";

/** One of the package's files, which is fetched when it is first needed. */
export class Fetched<Value> {
  /** Once it has been. */
  value: Value | undefined;
  #fetching: Promise<Value> | undefined;

  constructor(
    private readonly url: URL,
    private readonly open: (bytes: Uint8Array) => Value,
  ) {}

  /** After a failure, the next call tries again. */
  get(): Promise<Value> {
    this.#fetching ??= this.#load().catch((error: unknown) => {
      this.#fetching = undefined;
      throw error;
    });
    return this.#fetching;
  }

  async #load(): Promise<Value> {
    const bytes = await read(this.url);
    try {
      this.value = this.open(bytes);
    } catch (error) {
      throw fileError(this.url, error);
    }
    return this.value;
  }
}
