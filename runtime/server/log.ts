import { destination, levels, pino, type Logger } from 'pino';
import type { DispatchEnvironment } from '../dispatch/types.js';
import { variable } from './settings.js';

const secretKey = /(auth|authorization|cookie|credentials?|password|secret|token|api[_-]?key)$/i;

/** Copies a log entry to a bounded depth, which also makes it safe on cycles. */
function withoutSecrets(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth === 0) return '[nested]';
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(item, depth - 1));
  if (value instanceof Error) {
    // Errors from HTTP and database clients carry their whole request, credentials included.
    const { name, message, code, stack, cause } = value as NodeJS.ErrnoException;
    return { type: name, message, code, stack, cause: withoutSecrets(cause, depth - 1) };
  }
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [
      key,
      secretKey.test(key) ? '[redacted]' : withoutSecrets(child, depth - 1),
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
      // The formatter has already described it.
      serializers: { err: (err: unknown) => err },
      formatters: { log: (entry) => withoutSecrets(entry, 8) as typeof entry },
    },
    destination(stream === 'stdout' ? 1 : 2),
  );
}
