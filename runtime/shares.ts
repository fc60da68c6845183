/**
 * Shares out something scarce, such as connections, calls or bytes. Each holder may have up to
 * `each`. The last fifth goes only to those that hold none, so a few cannot lock out the next.
 */
export class Shares {
  readonly each: number;
  readonly #reserve: number;
  readonly #held = new Map<string, number>();
  #free: number;

  constructor({ each = Infinity, all = Number.MAX_SAFE_INTEGER }) {
    this.each = each;
    this.#reserve = Math.ceil(all / 5);
    this.#free = all;
  }

  get free(): number {
    return this.#free;
  }

  /** The holders that may take no more just now. */
  get full(): string[] {
    return [...this.#held.keys()].filter((holder) => !this.hasRoom(holder));
  }

  heldBy(holder: string): number {
    return this.#held.get(holder) ?? 0;
  }

  hasRoom(holder: string, amount = 1): boolean {
    const held = this.heldBy(holder);
    return held + amount <= this.each && amount <= this.#free - (held > 0 ? this.#reserve : 0);
  }

  /** Takes the amount, if there is room for it. */
  take(holder: string, amount = 1): boolean {
    const hasRoom = this.hasRoom(holder, amount);
    if (hasRoom) this.add(holder, amount);
    return hasRoom;
  }

  /** Counts what the holder has, room or not. A negative amount gives it back. */
  add(holder: string, amount: number): void {
    const held = this.heldBy(holder) + amount;
    this.#free -= amount;
    if (held === 0) this.#held.delete(holder);
    else this.#held.set(holder, held);
  }
}
