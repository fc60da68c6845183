import { destination, levels, pino, type Logger } from 'pino';
import type { DispatchEnvironment } from '../dispatch/types.js';
import { variable } from './settings.js';

const secretWords = [
  'auth(orization)?',
  '(cookie|credential|password|secret)s?',
  'token',
  '(access|api|metrics|private|secret|signing)[_-]?keys?',
  'database[_-]?url',
  'governance_context',
  'bank',
];
const secretKey = new RegExp(`(${secretWords.join('|')})$`, 'i');
const MAX_DEPTH = 8;

/** Copies a value as JSON would show it, to a bounded depth. `path` holds the objects above it. */
function withoutSecrets(value: unknown, path: readonly object[]): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (path.length === MAX_DEPTH || path.includes(value)) return '[nested]';
  const below = [...path, value];
  const copy = (child: unknown) => withoutSecrets(child, below);
  if (Array.isArray(value)) return value.map(copy);
  if (value instanceof Error) {
    // Errors from HTTP and database clients carry their whole request, credentials included.
    const { name, message, code, stack, cause } = value as NodeJS.ErrnoException;
    return { type: name, message, code, stack, cause: copy(cause) };
  }
  const { toJSON } = value as { toJSON?: unknown };
  if (typeof toJSON === 'function') return copy(toJSON.call(value));
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [
      key,
      secretKey.test(key) ? '[redacted]' : copy(child),
    ]),
  );
}

/** A log call must not fail its handler, whatever a getter or a `toJSON` does. */
function redacted(entry: object): Record<string, unknown> {
  try {
    return withoutSecrets({ ...entry }, []) as Record<string, unknown>;
  } catch {
    return { unreadable: true };
  }
}

/** pino's formatters do not see a child's bindings. Children inherit this method. */
function redactChildren(log: Logger): Logger {
  const child: (this: Logger, bindings: object, options?: object) => unknown = Reflect.get(
    log,
    'child',
  );
  return Object.assign(log, {
    child(this: Logger, bindings: object, options?: object) {
      return child.call(this, redacted(bindings), options);
    },
  });
}

export function createLog(env: DispatchEnvironment['env'], stream: 'stdout' | 'stderr'): Logger {
  const known = [...Object.keys(levels.values), 'silent'];
  const level = variable(env, 'LOG_LEVEL')?.toLowerCase() ?? 'info';
  if (!known.includes(level)) {
    throw new Error(`LOG_LEVEL must be one of ${known.join(', ')}, not ${JSON.stringify(level)}.`);
  }
  const log = pino(
    {
      level,
      // The formatter has already described it.
      serializers: { err: (err: unknown) => err },
      formatters: { log: redacted },
    },
    destination(stream === 'stdout' ? 1 : 2),
  );
  return redactChildren(log);
}
