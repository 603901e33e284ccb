// An object in the module's memory, which the garbage collector cannot see.
//
// Finalisers never run during a loop, and late after one. So only so many objects of a kind stay in
// that memory: the oldest moves out in its saved form, which is collected as any other value, and
// moves back if it is used again.
import { RazzError } from "./error.js";

// Some browsers lack it, and this is the symbol that compilers of `using` then look for.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for("Symbol.dispose");

/** Makes the object, and gives its pointer. */
export type Make = () => number;

export class HandleKind {
  /** Oldest first. */
  readonly loaded = new Set<Handle>();
  readonly finalisers = new FinalizationRegistry<Handle>((handle) => handle.dispose());

  constructor(
    readonly name: string,
    /** It rises when objects that have moved back would displace each other, as they are in use. */
    public room: number,
    readonly free: (pointer: number) => void,
    /** Gives what would make the object again, as it is now. */
    readonly save: (pointer: number, make: Make) => Make,
  ) {}
}

export class Handle {
  readonly #kind: HandleKind;
  #make: Make | undefined;
  #pointer = 0;
  #wasMovedOut = false;

  /** The object is made on first use. `make` must not refer to its owner. */
  constructor(kind: HandleKind, make: Make) {
    this.#kind = kind;
    this.#make = make;
  }

  /** It lasts until another handle of this kind is asked for its own. */
  pointer(owner: object): number {
    return this.#pointer || this.#moveIn(owner);
  }

  dispose(): void {
    this.#free();
    this.#make = undefined;
  }

  #moveIn(owner: object): number {
    const kind = this.#kind;
    if (!this.#make) throw new RazzError(`this ${kind.name} has been disposed of`);
    const [oldest] = kind.loaded;
    if (oldest && kind.loaded.size >= kind.room) {
      if (this.#wasMovedOut && oldest.#wasMovedOut) kind.room++;
      else oldest.moveOut();
    }
    this.#pointer = this.#make();
    kind.loaded.add(this);
    kind.finalisers.register(owner, this, this);
    return this.#pointer;
  }

  moveOut(): void {
    if (this.#pointer === 0) return;
    this.#make &&= this.#kind.save(this.#pointer, this.#make);
    this.#wasMovedOut = true;
    this.#free();
  }

  #free(): void {
    this.#kind.free(this.#pointer);
    this.#pointer = 0;
    this.#kind.loaded.delete(this);
    this.#kind.finalisers.unregister(this);
  }
}
