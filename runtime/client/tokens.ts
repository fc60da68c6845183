import * as oauth from 'oauth4webapi';
import { TransportError } from './errors.js';
import type { ClientCredentials, HttpOptions, Tokens } from './options.js';

interface Grant {
  token: string;
  renewAt: number;
}

/** So that a token does not expire on its way. */
const USABLE_SHARE_OF_LIFE = 0.9;

export function grantedTokens(clientCredentials: ClientCredentials, options: HttpOptions): Tokens {
  if (options.token !== undefined)
    throw new TypeError('Give `token` or `clientCredentials`, not both.');

  let held: Grant | undefined;
  let asking: Promise<Grant> | undefined;
  return async (refused) => {
    if (held && held.token !== refused && Date.now() < held.renewAt) return held.token;
    asking ??= requestGrant(clientCredentials, options).finally(() => (asking = undefined));
    held = await asking;
    return held.token;
  };
}

async function requestGrant(credentials: ClientCredentials, options: HttpOptions): Promise<Grant> {
  const { clientId: client_id, clientSecret, scope, resource = String(options.url) } = credentials;
  const { fetch: send = fetch, timeoutMs = 60_000 } = options;
  const issuer = new URL(credentials.issuer);
  const http = {
    signal: AbortSignal.timeout(timeoutMs),
    [oauth.allowInsecureRequests]: /^(localhost|127(\.\d+){3}|\[::1\])$/.test(issuer.hostname),
    [oauth.customFetch]: async (url: string, init: object) => {
      const response = await send(new URL(url), init).catch((cause: unknown) => {
        throw unavailable(issuer, cause);
      });
      if (response.status >= 500 || response.status === 429) throw unavailable(issuer);
      return response;
    },
  };
  try {
    // MCP lets an authorization server publish either document.
    let found = await oauth.discoveryRequest(issuer, { ...http, algorithm: 'oauth2' });
    if (!found.ok) found = await oauth.discoveryRequest(issuer, { ...http, algorithm: 'oidc' });
    const server = await oauth.processDiscoveryResponse(issuer, found);
    const takesBasic =
      server.token_endpoint_auth_methods_supported?.includes('client_secret_basic');
    const prove = takesBasic === false ? oauth.ClientSecretPost : oauth.ClientSecretBasic;
    const response = await oauth.clientCredentialsGrantRequest(
      server,
      { client_id },
      prove(clientSecret),
      { resource, ...(scope !== undefined && { scope }) },
      http,
    );
    const grant = await oauth.processClientCredentialsResponse(server, { client_id }, response);
    const lifeMs = (grant.expires_in ?? Infinity) * 1000;
    return { token: grant.access_token, renewAt: Date.now() + lifeMs * USABLE_SHARE_OF_LIFE };
  } catch (cause) {
    if (cause instanceof TransportError) throw cause;
    const { error, message } = cause as Error & { error?: string };
    throw new TransportError(`${issuer.origin} gave no token: ${error ?? message}`, { cause });
  }
}

function unavailable(issuer: URL, cause?: unknown): TransportError {
  const message = `${issuer.origin} cannot give a token just now.`;
  return new TransportError(message, { recovery: 'transient', cause });
}
