const READ_EVERY_MS = 10_000;
/** A machine's clock that is this close to the database's is used as it is. */
const TOLERANCE_MS = 2000;

/** The database's time less `performance.now()`, which no change of the machine's clock moves. */
let origin: number | undefined;
let followers = 0;

/**
 * The time for whatever cannot be undone, such as the end of a buy or of an idempotency key.
 * Replicas share PostgreSQL's clock, so one machine with a wrong clock ends nothing early.
 */
export const clock = {
  now(): number {
    const own = Date.now();
    if (origin === undefined) return own;
    const shared = Math.round(origin + performance.now());
    return Math.abs(own - shared) < TOLERANCE_MS ? own : shared;
  },
};

/** Keeps `clock` to the time that `read` gives, until the returned function is called. */
export async function followClock(read: () => Promise<number>): Promise<() => void> {
  async function update(): Promise<void> {
    const asked = performance.now();
    const time = await read();
    const answered = performance.now();
    const isExact = answered - asked < TOLERANCE_MS;
    if (isExact || origin === undefined) origin = time - (asked + answered) / 2;
  }
  await update();
  followers += 1;
  // While the database is down, the last reading stands.
  const timer = setInterval(() => void update().catch(() => {}), READ_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    if (--followers === 0) origin = undefined;
  };
}
