import { listVariable } from '../buyers/configured.js';
import type { DispatchEnvironment } from '../dispatch/types.js';
import { jsonLimits } from '../dispatch/json-survey.js';
import { inRange } from '../dispatch/limits.js';
import type { Backend, Incoming, RpcSettings } from '../rpc/exchange.js';
import { type AddressRange, parseRange } from './address.js';
import { isLoopback, isSecureUrl } from './hosts.js';
import type { TransportOptions } from './options.js';
import { runningProject } from './project.js';

type Environment = DispatchEnvironment['env'];
type WellKnown = NonNullable<TransportOptions['wellKnown']>[string];

export interface OAuthSettings {
  issuer: string;
  /** For an issuer that puts an id of its own in `aud`, and not the server's address. */
  audience: string | undefined;
  /** What clients are told to ask for, and a token must have. */
  scopes: string[];
}

export interface Settings extends RpcSettings {
  host: string;
  /** Without a trailing slash. */
  publicUrl: string | undefined;
  /** Names other than the loopback ones that `Host` and `Origin` may hold. */
  hostnames: string[];
  /** The origins whose pages may call the server. */
  origins: string[];
  oauth: OAuthSettings | undefined;
  metricsKey: string | undefined;
  loopbackOnly: string | undefined;
  wellKnown: ReadonlyMap<string, WellKnown>;
  trustedProxies: AddressRange[];
  maxAnonymousBodyBytes: number;
  maxCallsInFlight: number;
  keepAliveMs: number;
  /** How long the server goes on serving after SIGTERM, with its health check failing. */
  drainPeriodMs: number;
  drainTimeoutMs: number;
}

export type FrontBackend = Backend & { settings: Settings };

export function publicUrlOf({ headers, prefix }: Incoming, settings: Settings): string {
  return settings.publicUrl ?? `http://${headers.host}${prefix}`;
}

/** Files and orchestrators often define a variable as empty to mean "not set". */
export function variable(env: Environment, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

export function readSettings(options: TransportOptions, env: Environment): Settings {
  const publicUrl = readPublicUrl(env);
  const host = (variable(env, 'HOST') ?? '127.0.0.1').replace(/^\[(.*)\]$/, '$1');
  const project = runningProject();
  const maxBodyBytes = limit('maxBodyBytes', options.maxBodyBytes ?? 4 * 1024 * 1024);
  const seconds = (name: string, usual: number, min: number, max: number) =>
    Math.round(inRange(name, variable(env, name) ?? usual, min, max) * 1000);
  return {
    identity: {
      name: options.name ?? project.name ?? 'agent',
      version: options.version ?? project.version ?? '1.0.0',
    },
    description: options.description,
    host,
    publicUrl: publicUrl?.href.replace(/\/+$/, ''),
    hostnames: [...(publicUrl ? [publicUrl.hostname] : []), ...readAllowedHosts(env)],
    origins: readOrigins(env),
    oauth: readOAuth(env, publicUrl !== undefined || isLoopback(host)),
    metricsKey: variable(env, 'ADCP_METRICS_KEY'),
    loopbackOnly: options.loopbackOnly,
    wellKnown: new Map(
      Object.entries(options.wellKnown ?? {}).map(([name, make]) => [`/.well-known/${name}`, make]),
    ),
    trustedProxies: readTrustedProxies(env),
    maxBodyBytes,
    maxAnonymousBodyBytes: limit(
      'maxAnonymousBodyBytes',
      options.maxAnonymousBodyBytes ?? 64 * 1024,
    ),
    maxCallsInFlight: limit('maxCallsInFlight', options.maxCallsInFlight ?? 256),
    jsonLimits: jsonLimits(maxBodyBytes, limit('maxDepth', options.maxDepth ?? 64)),
    // Longer than a load balancer's usual 60 s, or it would reuse connections that are being closed.
    keepAliveMs: seconds('ADCP_KEEP_ALIVE_SECONDS', 65, 1, 86_400),
    drainPeriodMs: seconds('ADCP_DRAIN_SECONDS', 2, 0, 600),
    drainTimeoutMs: limit('drainTimeoutMs', options.drainTimeoutMs ?? 25_000),
  };
}

export function readPort(env: Environment): number {
  const text = variable(env, 'PORT') ?? '3000';
  if (!/^\d+$/.test(text) || Number(text) > 65_535) {
    throw new Error(`PORT must be a number from 0 to 65535, not ${JSON.stringify(text)}.`);
  }
  return Number(text);
}

function limit(name: string, value: number): number {
  if (Number.isSafeInteger(value) && value > 0) return value;
  throw new Error(`The option ${name} must be a positive whole number, not ${value}.`);
}

function readPublicUrl(env: Environment): URL | undefined {
  const text = variable(env, 'PUBLIC_URL');
  if (text === undefined) return undefined;
  const url = URL.parse(text);
  // The value is not repeated in the message, since it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname) {
    throw new Error(
      'PUBLIC_URL must be an http or https address such as https://agent.example.com, ' +
        'with no credentials, query or fragment.',
    );
  }
  if (/\/(mcp|a2a)\/?$/.test(url.pathname)) {
    throw new Error(
      'PUBLIC_URL is the address under which /mcp and /a2a lie: leave that part off.',
    );
  }
  return url;
}

function readOAuth(env: Environment, knowsOwnAddress: boolean): OAuthSettings | undefined {
  const issuer = variable(env, 'ADCP_OAUTH_ISSUER');
  if (issuer === undefined) return undefined;
  const url = URL.parse(issuer);
  if (!url || !isSecureUrl(url) || url.href !== url.origin + url.pathname) {
    throw new Error(
      'ADCP_OAUTH_ISSUER must be an https address such as https://login.example.com, with no ' +
        'credentials, query or fragment. Plain http is only for loopback.',
    );
  }
  if (!knowsOwnAddress) {
    throw new Error('ADCP_OAUTH_ISSUER needs PUBLIC_URL, which is what tokens must be issued for.');
  }
  const scopes = variable(env, 'ADCP_OAUTH_SCOPES')?.split(/[\s,]+/) ?? [];
  if (!scopes.every((scope) => /^[!#-[\]-~]+$/.test(scope))) {
    throw new Error('ADCP_OAUTH_SCOPES takes ASCII names with no quotes, separated by commas.');
  }
  return { issuer, audience: variable(env, 'ADCP_OAUTH_AUDIENCE'), scopes };
}

function readOrigins(env: Environment): string[] {
  return listVariable(env, 'ADCP_ALLOWED_ORIGINS').map((text) => {
    const url = URL.parse(text);
    if (url && url.href === `${url.origin}/` && !text.includes('*')) return url.origin;
    throw new Error(
      `ADCP_ALLOWED_ORIGINS takes origins such as https://app.example.com, with no path or wildcard, not ${JSON.stringify(text)}.`,
    );
  });
}

function readTrustedProxies(env: Environment): AddressRange[] {
  return listVariable(env, 'ADCP_TRUSTED_PROXIES').map((text) => {
    const network = parseRange(text);
    if (network) return network;
    throw new Error(
      `ADCP_TRUSTED_PROXIES takes addresses and ranges such as 10.0.0.0/8, not ${JSON.stringify(text)}.`,
    );
  });
}

function readAllowedHosts(env: Environment): string[] {
  return listVariable(env, 'ADCP_ALLOWED_HOSTS').map((name) => {
    if (/^[\w.-]+$/.test(name)) return name.toLowerCase();
    throw new Error(
      `ADCP_ALLOWED_HOSTS takes host names with no scheme, port or wildcard, not ${JSON.stringify(name)}.`,
    );
  });
}
