import { CallError, TransportError } from './errors.js';

export interface RetryPolicy {
  retries: number;
  maxRetryMs: number;
}

const FIRST_DELAY_MS = 200;
const MAX_DELAY_MS = 10_000;

/** An abort throws the signal's own reason, as `fetch` does. */
export async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener('abort', end);
  });
  signal?.throwIfAborted();
}

/** Whether the failure proves that the tool did not run. */
function wasTurnedAway(error: CallError): boolean {
  if (error.code === 'RATE_LIMITED' || error.code === 'IDEMPOTENCY_IN_FLIGHT') return true;
  if (!(error instanceof TransportError)) return false;
  const { code } = ((error.cause as Error | undefined)?.cause ?? {}) as NodeJS.ErrnoException;
  return error.status === 429 || code === 'ECONNREFUSED';
}

/** Repeats `attempt` after transient failures. `isHarmless` says if it may take effect twice. */
export async function withRetries<Result>(
  attempt: () => Promise<Result>,
  isHarmless: () => boolean | Promise<boolean>,
  { retries, maxRetryMs }: RetryPolicy,
  signal: AbortSignal | undefined,
): Promise<Result> {
  const deadline = performance.now() + maxRetryMs;
  for (let retry = 0; ; retry++) {
    try {
      return await attempt();
    } catch (error) {
      // CONFLICT is transient only for a request that is rebuilt on the newer revision.
      const isTransient =
        error instanceof CallError && error.recovery === 'transient' && error.code !== 'CONFLICT';
      if (!isTransient || retry >= retries) throw error;
      const backoffMs =
        Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** retry) * (0.5 + Math.random() / 2);
      const delayMs = error.retryAfter === undefined ? backoffMs : error.retryAfter * 1000;
      if (performance.now() + delayMs > deadline) throw error;
      if (!wasTurnedAway(error) && !(await isHarmless())) throw error;
      await pause(delayMs, signal);
    }
  }
}
