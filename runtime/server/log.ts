import { destination, levels, pino, type Logger } from 'pino';
import type { DispatchEnvironment } from '../dispatch/types.js';
import { variable } from './settings.js';

const secretKeys = ['authorization', 'credentials', 'password', 'secret', 'token'];

/** Errors from HTTP and database clients carry their whole request, credentials included. */
function describeError(error: unknown, depth = 0): unknown {
  if (!(error instanceof Error)) return typeof error === 'object' ? { type: 'object' } : error;
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException;
  const causedBy = cause === undefined || depth > 3 ? undefined : describeError(cause, depth + 1);
  return { type: name, message, code, stack, cause: causedBy };
}

/** Looks a few levels into a log entry: enough for a logged request, and safe on cycles. */
function withoutSecrets(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const isPlain = Object.getPrototypeOf(value) === Object.prototype;
  if (!isPlain && !Array.isArray(value)) return value;
  if (depth === 0) return '[nested]';
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(item, depth - 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [
      key,
      secretKeys.includes(key.toLowerCase()) ? '[redacted]' : withoutSecrets(child, depth - 1),
    ]),
  );
}

export function createLog(env: DispatchEnvironment['env'], stream: 'stdout' | 'stderr'): Logger {
  const known = [...Object.keys(levels.values), 'silent'];
  const level = variable(env, 'LOG_LEVEL')?.toLowerCase() ?? 'info';
  if (!known.includes(level)) {
    throw new Error(`LOG_LEVEL must be one of ${known.join(', ')}, not ${JSON.stringify(level)}.`);
  }
  return pino(
    {
      level,
      serializers: { err: describeError },
      formatters: { log: (entry) => withoutSecrets(entry, 8) as typeof entry },
    },
    destination(stream === 'stdout' ? 1 : 2),
  );
}
