import type { Caller } from '../dispatch/types.js';
import type { FinishedTask } from './task.js';

const maxTasksEach = 256;
const maxCharactersEach = 4_000_000;
const maxCharacters = 64_000_000;
/** What a task takes apart from its texts. */
const baseCharacters = 256;
const keepMs = 15 * 60_000;
const sweepEveryMs = 60_000;

interface Kept {
  /** Oldest first. */
  tasks: FinishedTask[];
  characters: number;
}

function sizeOf({ contextId, data = '', remark = '' }: FinishedTask): number {
  return baseCharacters + contextId.length + data.length + remark.length;
}

/**
 * Each caller's last few tasks, for clients that fetch a task again after they were sent it. A task
 * makes room only among its own caller's. Durable work is an AdCP task, which lives in the database.
 */
export class RecentTasks {
  readonly #byCaller = new Map<string, Kept>();
  #characters = 0;
  #sweptAt = 0;

  add(caller: Caller, task: FinishedTask): void {
    if (task.finishedAt - this.#sweptAt > sweepEveryMs) this.#sweep(task.finishedAt);
    const kept = this.#byCaller.get(caller.id) ?? { tasks: [], characters: 0 };
    const size = sizeOf(task);
    const room = Math.min(maxCharactersEach, maxCharacters - this.#characters + kept.characters);
    if (size > room) return;
    while (kept.tasks.length >= maxTasksEach || kept.characters + size > room)
      this.#dropOldest(kept);
    kept.tasks.push(task);
    kept.characters += size;
    this.#characters += size;
    this.#byCaller.set(caller.id, kept);
  }

  of(caller: Caller | undefined): readonly FinishedTask[] {
    return (caller && this.#byCaller.get(caller.id)?.tasks) ?? [];
  }

  #dropOldest(kept: Kept): void {
    const size = sizeOf(kept.tasks.shift()!);
    kept.characters -= size;
    this.#characters -= size;
  }

  #sweep(now: number): void {
    this.#sweptAt = now;
    for (const [id, kept] of this.#byCaller) {
      while (kept.tasks[0] && now - kept.tasks[0].finishedAt > keepMs) this.#dropOldest(kept);
      if (kept.tasks.length === 0) this.#byCaller.delete(id);
    }
  }
}
