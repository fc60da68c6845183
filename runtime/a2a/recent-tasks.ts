import type { Caller } from '../dispatch/types.js';
import type { FinishedTask } from './task.js';

const maxTasks = 256;
const maxCharacters = 4_000_000;

function sizeOf({ contextId, data, failure }: FinishedTask): number {
  return contextId.length + (data?.length ?? 0) + (failure?.length ?? 0);
}

/**
 * The last few tasks, for clients that fetch a task again after they were sent it. Durable work
 * is an AdCP task, which has its own id and lives in the database.
 */
export class RecentTasks {
  readonly #entries: { owner: string; task: FinishedTask }[] = [];
  #characters = 0;

  add(owner: Caller, task: FinishedTask): void {
    this.#entries.push({ owner: owner.id, task });
    this.#characters += sizeOf(task);
    while (this.#entries.length > maxTasks || this.#characters > maxCharacters) {
      const oldest = this.#entries.shift();
      if (oldest) this.#characters -= sizeOf(oldest.task);
    }
  }

  of(caller: Caller): FinishedTask[] {
    return this.#entries.filter(({ owner }) => owner === caller.id).map(({ task }) => task);
  }
}
