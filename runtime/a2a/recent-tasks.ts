import type { Caller } from '../dispatch/types.js';
import { Shares } from '../shares.js';
import type { FinishedTask } from './task.js';

const MAX_TASKS_EACH = 256;
/** What a task takes apart from its texts. */
const BASE_CHARACTERS = 256;
const KEEP_MS = 15 * 60_000;
const SWEEP_EVERY_MS = 60_000;

function sizeOf({ contextId, data = '', remark = '' }: FinishedTask): number {
  return BASE_CHARACTERS + contextId.length + data.length + remark.length;
}

/**
 * Each caller's last few tasks, for clients that fetch a task again after they were sent it. A task
 * makes room only among its own caller's. Durable work is an AdCP task, which lives in the database.
 */
export class RecentTasks {
  /** Oldest first. */
  readonly #byCaller = new Map<string, FinishedTask[]>();
  readonly #characters = new Shares({ each: 4_000_000, all: 64_000_000 });
  #sweptAt = 0;

  add({ id }: Caller, task: FinishedTask): void {
    if (task.finishedAt - this.#sweptAt > SWEEP_EVERY_MS) this.#sweep(task.finishedAt);
    const characters = this.#characters;
    const size = sizeOf(task);
    if (size > Math.min(characters.each, characters.free + characters.heldBy(id))) return;
    const tasks = this.#byCaller.get(id) ?? [];
    while (tasks.length >= MAX_TASKS_EACH || !characters.take(id, size)) this.#dropOldest(id);
    tasks.push(task);
    this.#byCaller.set(id, tasks);
  }

  of(caller: Caller | undefined): readonly FinishedTask[] {
    return (caller && this.#byCaller.get(caller.id)) ?? [];
  }

  #dropOldest(id: string): void {
    this.#characters.add(id, -sizeOf(this.#byCaller.get(id)!.shift()!));
  }

  #sweep(now: number): void {
    this.#sweptAt = now;
    for (const [id, tasks] of this.#byCaller) {
      while (tasks[0] && now - tasks[0].finishedAt > KEEP_MS) this.#dropOldest(id);
      if (tasks.length === 0) this.#byCaller.delete(id);
    }
  }
}
