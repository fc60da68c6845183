import pg from 'pg';
import { inRange } from '../dispatch/limits.js';
import { BoundClient } from './channel-binding.js';

const CONNECT_TIMEOUT_SECONDS = 5;
const KEEP_ALIVE_MS = 10_000;
const LIBPQ_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const HONOURED = /^(ssl(|mode|cert|key|rootcert|negotiation)|channel_binding|uselibpqcompat)$/;
const ABOUT_SECURITY = /ssl|tls|gss|krb|auth|scram|require|channel|passfile|service/i;

export type PoolSettings = pg.PoolConfig & { max: number; connectionTimeoutMillis: number };

/** Reads the URL's parameters as libpq does, where `pg` has a meaning of its own or none. */
export async function poolSettings(text: string): Promise<PoolSettings> {
  const [address, query] = text.split(/\?(.*)/s);
  const parameters = new URLSearchParams(query);
  const binding = checkSecurity(parameters);
  const number = (name: string, usual: number, max: number) =>
    Math.ceil(inRange(`${name} in DATABASE_URL`, parameters.get(name) ?? usual, 1, max));
  const types = new pg.TypeOverrides();
  // SQLite gives numbers for `bigint` columns and for `count(*)`, so this does too.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const common = {
    max: number('max', 10, 1000),
    connectionTimeoutMillis: number('connect_timeout', CONNECT_TIMEOUT_SECONDS, 3600) * 1000,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
    types,
    enableChannelBinding: binding !== 'disable',
    ...(binding === 'require' && { Client: BoundClient }),
  };
  const withMode = (sslmode: string): PoolSettings => {
    parameters.set('sslmode', sslmode);
    parameters.set('uselibpqcompat', 'true');
    return { ...common, connectionString: `${address}?${parameters.toString()}` };
  };

  if (parameters.get('sslrootcert') === 'system') {
    parameters.delete('sslrootcert');
    return withMode('verify-full');
  }
  const needsTls = binding === 'require' && !parameters.has('ssl');
  const mode = parameters.get('sslmode') ?? (needsTls ? 'require' : null);
  if (mode === null || mode === 'no-verify') return { ...common, connectionString: text };
  if (!LIBPQ_MODES.includes(mode)) {
    throw new Error(`sslmode in DATABASE_URL must be one of ${LIBPQ_MODES.join(', ')}.`);
  }
  if (mode !== 'prefer' && mode !== 'allow') return withMode(mode);
  if (binding === 'require') return withMode('prefer');
  return withMode((await offersTls(withMode('prefer'))) ? 'prefer' : 'disable');
}

/** Refuses a parameter that would protect the connection if it were read. Gives `channel_binding`. */
function checkSecurity(parameters: URLSearchParams): string {
  for (const [name, value] of parameters) {
    const asksNothing = name === 'gssencmode' && ['disable', 'prefer'].includes(value);
    if (!ABOUT_SECURITY.test(name) || HONOURED.test(name)) continue;
    if (!asksNothing) throw new Error(`${name} in DATABASE_URL is not supported. Remove it.`);
  }
  const binding = parameters.get('channel_binding') ?? 'disable';
  if (['disable', 'prefer', 'require'].includes(binding)) return binding;
  throw new Error('channel_binding in DATABASE_URL must be one of disable, prefer, require.');
}

async function offersTls(settings: PoolSettings): Promise<boolean> {
  const client = new pg.Client(settings);
  try {
    await client.connect();
    return true;
  } catch (error) {
    if (/does not support SSL/.test(String(error))) return false;
    throw error;
  } finally {
    await client.end();
  }
}
