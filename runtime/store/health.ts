import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from './engine.js';
import { sql } from './sql.js';

const TIMEOUT_MS = 2000;
/** More than a call usually writes, so that a nearly full disk does not pass. */
const TRIAL_BYTES = 128 * 1024;

/** Whether the database answers, and takes writes. */
export class Health {
  readonly #engine: Engine;
  #hasRefusedWrite = false;
  #checking: Promise<boolean> | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Notes a failed statement or commit, and throws it on. */
  readonly observe = (error: unknown): never => {
    const { code } = error as { code?: unknown };
    if (this.#engine.isStorageFault(String(code))) this.#hasRefusedWrite = true;
    throw error;
  };

  /** Anyone may ask, so those who ask together share one check. */
  check(): Promise<boolean> {
    return (this.#checking ??= Promise.race([
      this.#probe().catch(() => false),
      sleep(TIMEOUT_MS, false, { ref: false }),
    ]).finally(() => (this.#checking = undefined)));
  }

  async #probe(): Promise<boolean> {
    await this.#engine.probe();
    if (!this.#hasRefusedWrite) return true;
    // The row has already expired, so the next sweep removes it.
    const trial = sql`insert into adcp_values (name, value, expires_at)
      values ${['write-trial', randomBytes(TRIAL_BYTES).toString('base64'), 0]}
      on conflict (name) do update set value = excluded.value`;
    await this.#engine.run(trial.compile(this.#engine.dialect));
    this.#hasRefusedWrite = false;
    return true;
  }
}
