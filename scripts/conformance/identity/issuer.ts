// The package `oidc-provider` on loopback, set up as MCP wants an authorization server.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { exportJWK, generateKeyPair } from 'jose';
import { installPeers } from '../../peers.js';

type Exchange = [IncomingMessage, ServerResponse];

interface Provider {
  callback(): (...exchange: Exchange) => void;
  interactionDetails(...exchange: Exchange): Promise<{ params: Record<string, string> }>;
  interactionFinished(...parts: [...Exchange, object]): Promise<void>;
  Grant: new (owner: object) => {
    addOIDCScope(scope: string): void;
    addResourceScope(resource: string, scope: string): void;
    save(): Promise<string>;
  };
}

export const scope = 'ads';
export const robot = { clientId: 'robot', clientSecret: randomUUID() };
export const person = 'ann';

export function providerFolder(): string {
  return installPeers('oidc-provider@9.16.1');
}

export class Issuer {
  url = '';
  isDown = false;
  /** What the next token says in place of the usual. */
  #claims: object = {};
  readonly paths: string[] = [];
  #provider!: Provider;

  async start(): Promise<this> {
    const server = createServer((request, response) => {
      this.paths.push(request.url!);
      if (this.isDown) request.destroy();
      else if (request.url!.startsWith('/interaction/')) void this.#signIn(request, response);
      else this.#provider.callback()(request, response);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    this.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await this.rotateKey();
    return this;
  }

  async rotateKey(): Promise<void> {
    const entry = createRequire(join(providerFolder(), 'package.json')).resolve('oidc-provider');
    const library = (await import(pathToFileURL(entry).href)) as {
      Provider: new (issuer: string, configuration: object) => Provider;
    };
    const { privateKey } = await generateKeyPair('RS256', { extractable: true });
    const machine = { grant_types: ['client_credentials'], redirect_uris: [], response_types: [] };
    const change = (_context: unknown, _token: unknown, { payload }: { payload: object }) =>
      void Object.assign(payload, this.#claims);
    this.#provider = new library.Provider(this.url, {
      jwks: { keys: [{ ...(await exportJWK(privateKey)), kid: randomUUID() }] },
      clients: [{ client_id: robot.clientId, client_secret: robot.clientSecret, ...machine }],
      scopes: ['openid', 'offline_access', scope],
      pkce: { required: () => true },
      ttl: { AccessToken: 300, ClientCredentials: 300 },
      formats: { customizers: { jwt: change } },
      features: {
        devInteractions: { enabled: false },
        registration: { enabled: true },
        clientCredentials: { enabled: true },
        resourceIndicators: { getResourceServerInfo: () => ({ scope, accessTokenFormat: 'jwt' }) },
      },
    });
  }

  /** A token of the robot's. */
  async tokenFor(resource: string, claims = {}): Promise<string> {
    this.#claims = claims;
    const reply = await fetch(`${this.url}/token`, {
      method: 'POST',
      headers: { authorization: `Basic ${btoa(`${robot.clientId}:${robot.clientSecret}`)}` },
      body: new URLSearchParams({ grant_type: 'client_credentials', resource, scope }),
    });
    this.#claims = {};
    const { access_token: token } = (await reply.json()) as { access_token?: string };
    if (!token) throw new Error(`The issuer answered ${reply.status}, with no token.`);
    return token;
  }

  /** Stands in for the pages on which a person signs in and agrees. */
  async #signIn(...exchange: Exchange): Promise<void> {
    const provider = this.#provider;
    const { params } = await provider.interactionDetails(...exchange);
    const grant = new provider.Grant({ accountId: person, clientId: params['client_id'] });
    grant.addResourceScope(params['resource']!, scope);
    grant.addOIDCScope(params['scope'] ?? '');
    const result = { login: { accountId: person }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(...exchange, result);
  }
}

/** Does a browser's part: follows the issuer's redirects, with cookies, and returns the last address. */
export async function browse(start: URL): Promise<URL> {
  const cookies = new Map<string, string>();
  let url = start;
  while (url.origin === start.origin) {
    const headers = { cookie: [...cookies.values()].join('; ') };
    const reply = await fetch(url, { redirect: 'manual', headers });
    for (const [pair = ''] of reply.headers.getSetCookie().map((line) => line.split(';'))) {
      cookies.set(pair.split('=')[0]!, pair);
    }
    const location = reply.headers.get('location');
    if (!location) throw new Error(`${url.pathname} answered ${reply.status}.`);
    url = new URL(location, url);
  }
  return url;
}
