import { SettingError } from './errors.js';

const DEFAULT_TIMEOUT_MS = 20_000;

/** JSON calls to the system that `NAME_URL` names, if it is set, with `NAME_KEY` as their token. */
export function httpAdapter(env: NodeJS.ProcessEnv, name: string) {
  const address = env[`${name}_URL`];
  if (!address) return undefined;
  const base = URL.parse(address);
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password)
    throw new SettingError(`${name}_URL must be an http or https URL. Put the key in ${name}_KEY.`);
  const timeoutMs = timeoutOf(env, name);
  const key = env[`${name}_KEY`];
  const headers = {
    'content-type': 'application/json',
    ...(key && { authorization: `Bearer ${key}` }),
  };

  const send = async (method: string, path: string, value: object, outer: AbortSignal) => {
    const url = new URL(base);
    url.pathname = url.pathname.replace(/\/?$/, path);
    const body = JSON.stringify(value);
    return within(timeoutMs, outer, async (signal) => {
      const response = await fetch(url, { method, headers, body, redirect: 'manual', signal });
      return { ok: response.ok, status: response.status, text: await response.text() };
    }).catch((error: Error) => {
      const { message } = error.cause instanceof Error ? error.cause : error;
      throw new Error(`${name}_URL gave no answer: ${message}`, { cause: error });
    });
  };
  return { send, timeoutMs };
}

export function timeoutOf(env: NodeJS.ProcessEnv, name: string): number {
  const ms = Number(env[`${name}_TIMEOUT_MS`] || DEFAULT_TIMEOUT_MS);
  if (Number.isInteger(ms) && ms > 0 && ms <= 600_000) return ms;
  throw new SettingError(`${name}_TIMEOUT_MS must be a whole number from 1 to 600000.`);
}

/** Gives up on `work` after this long, even if it ignores its signal. */
export async function within<Result>(
  ms: number,
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  // A timer of our own: Node may collect an AbortSignal.timeout() that only any() refers to.
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(new Error(`No answer in ${ms} ms`)), ms);
  const late = new Promise<never>((_resolve, reject) => {
    timeout.signal.addEventListener('abort', () => reject(timeout.signal.reason as Error));
  });
  try {
    return await Promise.race([work(AbortSignal.any([outer, timeout.signal])), late]);
  } finally {
    clearTimeout(timer);
  }
}
