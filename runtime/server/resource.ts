// What an OAuth resource server tells its clients (RFC 9728). `oauth.ts` checks their tokens.
import type { JsonObject } from '../json.js';
import type { Reply } from '../rpc/exchange.js';
import type { OAuthSettings, Settings } from './settings.js';

const METADATA = '/.well-known/oauth-protected-resource';
/** A client may take any of these for the resource, depending on the address that it was given. */
const RESOURCE_PATHS = ['', '/', '/mcp', '/mcp/', '/a2a', '/a2a/'];

/** These ask for an ID token or a refresh token, and need not be in the access token. */
const SIGN_IN_SCOPES = ['openid', 'profile', 'email', 'offline_access'];

/** The token is good, but was not granted what this server asks for. */
export class InsufficientScope extends Error {}

/** Entra ID calls the claim `scp`, and writes the scope `api://app/ads` in it as `ads`. */
export function checkScopes({ scope, scp }: Record<string, unknown>, needed: string[]): void {
  const granted = [SIGN_IN_SCOPES, scope ?? scp].flat().join(' ').split(' ');
  const isGranted = (name: string) =>
    granted.includes(name) || (!scope && granted.includes(name.replace(/.*\//, '')));
  const missing = needed.find((name) => !isGranted(name));
  if (missing) throw new InsufficientScope(`The access token lacks the scope ${missing}.`);
}

export function resourceMetadata(
  path: string,
  publicUrl: string,
  { issuer, scopes }: OAuthSettings,
): JsonObject | undefined {
  const resourcePath = RESOURCE_PATHS.find((each) => path === METADATA + each);
  if (resourcePath === undefined) return undefined;
  return {
    resource: publicUrl + resourcePath,
    authorization_servers: [issuer],
    bearer_methods_supported: ['header'],
    ...(scopes.length > 0 && { scopes_supported: scopes }),
  };
}

/** Adds to a bearer challenge where the client finds out how to sign in. */
export function withSignIn(
  reply: Reply,
  publicUrl: string,
  resourcePath: string,
  { scopes }: OAuthSettings,
): Reply {
  const challenge = reply.headers?.['www-authenticate'];
  if (!challenge?.startsWith('Bearer ')) return reply;
  const parts = [challenge, `resource_metadata="${publicUrl}${METADATA}${resourcePath}"`];
  if (scopes.length > 0) parts.push(`scope="${scopes.join(' ')}"`);
  return { ...reply, headers: { ...reply.headers, 'www-authenticate': parts.join(', ') } };
}

/** Never taken from `Host`, or a caller could make a token for another server fit. */
export function audiencesOf({ publicUrl, oauth }: Settings, listeningAt: string): string[] {
  const byName = listeningAt.replace(/\/\/(127\.0\.0\.1|\[::1\])/, '//localhost');
  const bases = publicUrl ? [publicUrl] : [listeningAt, byName];
  const own = bases.flatMap((base) => RESOURCE_PATHS.map((path) => base + path));
  return oauth?.audience ? [...own, oauth.audience] : own;
}
