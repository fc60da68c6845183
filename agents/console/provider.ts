import * as openid from 'openid-client';
import { refuse, SettingError } from '../base/errors.js';
import { isLoopback, webAddress } from '../staff/addresses.js';

/** What the browser keeps while it is away at the provider. */
export interface Checks {
  expectedState: string;
  expectedNonce: string;
  pkceCodeVerifier: string;
}

export interface Provider {
  begin(returnTo: string): Promise<{ url: URL; checks: Checks }>;
  /** The person's name. It refuses anyone who is not in `CONSOLE_STAFF`. */
  finish(returnedTo: URL, checks: Checks): Promise<string>;
}

/** The OpenID Connect provider at which the staff sign in, if there is one. */
export function readProvider(env: NodeJS.ProcessEnv): Provider | undefined {
  const issuer = webAddress(env, 'CONSOLE_OIDC_ISSUER');
  if (!issuer) return undefined;
  const clientId = env.CONSOLE_OIDC_CLIENT_ID?.trim();
  const secret = env.CONSOLE_OIDC_CLIENT_SECRET?.trim();
  const staff = (env.CONSOLE_STAFF ?? '').split(/[\s,]+/).filter(Boolean);
  if (!clientId || staff.length === 0) {
    throw new SettingError('CONSOLE_OIDC_ISSUER needs CONSOLE_OIDC_CLIENT_ID and CONSOLE_STAFF.');
  }
  if (issuer.protocol === 'http:' && !isLoopback(issuer)) {
    throw new SettingError('CONSOLE_OIDC_ISSUER must be https, unless it names this machine.');
  }
  // Asked at each sign-in, so that the console starts while the provider is down.
  const discover = () =>
    openid.discovery(issuer, clientId, {}, secret ? openid.ClientSecretBasic(secret) : undefined, {
      execute: isLoopback(issuer) ? [openid.allowInsecureRequests] : [],
    });

  return {
    async begin(redirect_uri) {
      const [state, nonce] = [openid.randomState(), openid.randomNonce()];
      const pkceCodeVerifier = openid.randomPKCECodeVerifier();
      const url = openid.buildAuthorizationUrl(await discover().catch(failed), {
        redirect_uri,
        state,
        nonce,
        scope: 'openid email',
        code_challenge: await openid.calculatePKCECodeChallenge(pkceCodeVerifier),
        code_challenge_method: 'S256',
      });
      return { url, checks: { expectedState: state, expectedNonce: nonce, pkceCodeVerifier } };
    },
    async finish(returnedTo, checks) {
      const asking = discover().then((provider) => personOf(provider, returnedTo, checks));
      const { sub, email, email_verified } = await asking.catch(failed);
      const address = email_verified === true && typeof email === 'string' && email.toLowerCase();
      const isListed = (entry: string) =>
        address && (entry.startsWith('@') ? address.endsWith(entry) : address === entry);
      if (staff.some((entry) => entry === `sub:${sub}` || isListed(entry.toLowerCase())))
        return address || `sub:${sub}`;
      const who = address || `sub:${sub}, who has no verified email address,`;
      return refuse('PERMISSION_DENIED', `${who} is not on the list of staff (CONSOLE_STAFF).`);
    },
  };
}

async function personOf(provider: openid.Configuration, returnedTo: URL, checks: Checks) {
  const tokens = await openid.authorizationCodeGrant(provider, returnedTo, checks);
  const claims = tokens.claims()!;
  // A provider may keep the address out of the ID token.
  return claims.email ? claims : openid.fetchUserInfo(provider, tokens.access_token, claims.sub);
}

function failed({ message }: Error): never {
  return refuse('AUTH_REQUIRED', `Signing in at the provider failed: ${message}.`);
}
