// What passes between the pool and a worker.
import type { ErrorCode } from "./error.js";
import type { JobName } from "./jobs.js";
import type { Recipe } from "./recipe.js";

export interface Request {
  readonly module: WebAssembly.Module;
  readonly name: JobName;
  readonly input: unknown;
  /** By player; none for a built-in one. */
  readonly recipes: readonly (Recipe | undefined)[];
  readonly wantsProgress: boolean;
  readonly networks: Uint8Array | undefined;
}

export type Reply =
  | { readonly kind: "progress"; readonly done: number; readonly total: number }
  | { readonly kind: "result"; readonly output: unknown; readonly memory: number }
  | { readonly kind: "error"; readonly message: string; readonly code: ErrorCode };
