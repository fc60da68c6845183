import { agentCard } from '../a2a/card.js';
import { a2aEndpoint } from '../a2a/endpoint.js';
import type { Caller } from '../dispatch/types.js';
import { isRecord } from '../json.js';
import { mcpEndpoint } from '../mcp/endpoint.js';
import { bearerToken, howToAuthenticate, keyDigest, localCaller } from './auth.js';
import type { Calls } from './calls.js';
import type { Backend, Endpoint, Incoming, Reply } from '../rpc/exchange.js';
import { foreignSite, isLocal } from './hosts.js';
import { parseBody, refusal } from '../rpc/json-rpc.js';
import type { Authenticate } from './options.js';
import { refuse } from '../rpc/refusals.js';
import type { Settings } from './settings.js';

type FrontBackend = Backend & { settings: Settings };

// Clients that are given the endpoint, and not the site, look for the card below it.
const cardPath = /^(\/a2a)?\/\.well-known\/agent(-card)?\.json$/;
const jsonContentType = /^application\/(a2a\+)?json\s*(;|$)/i;

function methodNotAllowed(allow: string): Reply {
  return { ...refusal(405, `This address takes ${allow}.`), headers: { allow } };
}

/** Routes HTTP requests, and applies the checks that MCP and A2A share. */
export class Front {
  readonly #backend: FrontBackend;
  readonly #calls: Calls;
  readonly #authenticate: Authenticate | undefined;
  readonly #endpoints: Map<string, Endpoint>;
  /** A server whose tools all need credentials has nothing to show without them. */
  readonly #admitsAnonymous: boolean;

  constructor(backend: FrontBackend, calls: Calls, authenticate: Authenticate | undefined) {
    const { dispatcher } = backend;
    this.#backend = backend;
    this.#calls = calls;
    this.#authenticate = authenticate;
    this.#endpoints = new Map([
      ['/mcp', mcpEndpoint(backend)],
      ['/a2a', a2aEndpoint(backend)],
    ]);
    this.#admitsAnonymous = dispatcher.tools.some(
      ({ name }) => dispatcher.access(name) === 'anonymous',
    );
  }

  /** Never rejects. `undefined` means that the path is not this server's. */
  async respond(request: Incoming): Promise<Reply | undefined> {
    const endpoint = this.#endpoints.get(request.path);
    let reply: Reply | undefined;
    try {
      reply = await (endpoint ? this.#post(request, endpoint) : this.#get(request));
    } catch (err) {
      this.#backend.log.error({ err }, 'A request could not be answered');
      reply = refuse(this.#backend, 'SERVICE_UNAVAILABLE');
    }
    // MCP clients try GET as a matter of course, so that refusal is not worth counting.
    if (reply && reply.status >= 400 && request.method === 'POST') {
      this.#calls.recordRefusal(reply.status, request.peer);
    }
    return reply;
  }

  async #post(request: Incoming, endpoint: Endpoint): Promise<Reply> {
    const backend = this.#backend;
    const { headers, onCancel } = request;
    const forbidden = this.#checkSite(request);
    if (forbidden) return forbidden;
    if (request.method !== 'POST') return methodNotAllowed('POST');

    const { loopbackOnly, hostnames } = backend.settings;
    if (loopbackOnly && !isLocal(request, hostnames)) {
      return refusal(403, `Only local calls run. ${loopbackOnly}`);
    }

    let caller: Caller | undefined = localCaller;
    if (this.#authenticate) {
      caller = await this.#authenticate({ token: bearerToken(headers), headers });
      if (!caller && headers.authorization !== undefined) return refuse(backend, 'AUTH_INVALID');
      if (!caller && !this.#admitsAnonymous) return refuse(backend, 'AUTH_MISSING');
      if (caller && !(isRecord(caller) && typeof caller.id === 'string' && caller.id)) {
        throw new TypeError('`authenticate` must return { id: string } or undefined.');
      }
    } else if (!isLocal(request, hostnames)) {
      return refusal(403, `With no authentication only local calls run. ${howToAuthenticate}`);
    }
    if (!jsonContentType.test(headers['content-type'] ?? '')) {
      return refusal(415, 'Content-Type must be application/json.');
    }

    const parsed = parseBody(await request.body(backend.settings.maxBodyBytes), backend.settings);
    if (!('message' in parsed)) return parsed;
    if (this.#calls.isDraining) return refuse(backend, 'SERVICE_UNAVAILABLE');
    return await endpoint(parsed.message, { caller, headers, onCancel });
  }

  async #get(request: Incoming): Promise<Reply | undefined> {
    const { path, prefix, headers } = request;
    if (request.method !== 'GET' && request.method !== 'HEAD') return undefined;
    // Probes and scrapers use internal names, so these two skip the Host check.
    if (path === '/healthz') return this.#health();
    if (path === '/metrics') return this.#metrics(request);
    const isCard = cardPath.test(path);
    if (!isCard && !path.startsWith('/.well-known/')) return undefined;

    const { settings, dispatcher } = this.#backend;
    const publicUrl = settings.publicUrl ?? `http://${headers.host}${prefix}`;
    const document = isCard
      ? agentCard(this.#backend, publicUrl, this.#authenticate !== undefined)
      : await (settings.wellKnown.get(path)?.({ publicUrl }) ??
          dispatcher.document(path, publicUrl));
    if (document === undefined) return undefined;
    return this.#checkSite(request) ?? { status: 200, body: JSON.stringify(document) };
  }

  #checkSite({ headers }: Incoming): Reply | undefined {
    const reason = foreignSite(headers, this.#backend.settings.hostnames);
    return reason === undefined ? undefined : refusal(403, reason);
  }

  async #health(): Promise<Reply> {
    if (this.#calls.isDraining) return { status: 503, body: '{"status":"draining"}' };
    return (await this.#backend.dispatcher.isHealthy())
      ? { status: 200, body: '{"status":"ok"}' }
      : { status: 503, body: '{"status":"unavailable"}' };
  }

  #metrics(request: Incoming): Reply | undefined {
    const { headers } = request;
    const { metricsKey, hostnames } = this.#backend.settings;
    if (metricsKey === undefined) {
      if (this.#authenticate || !isLocal(request, hostnames)) return undefined;
    } else if (keyDigest(bearerToken(headers) ?? '') !== keyDigest(metricsKey)) {
      return refuse(this.#backend, headers.authorization ? 'AUTH_INVALID' : 'AUTH_MISSING');
    }
    return {
      status: 200,
      headers: { 'content-type': 'text/plain; version=0.0.4; charset=utf-8' },
      body: this.#calls.metricsText(),
    };
  }
}

export function notFound(): Reply {
  return refusal(404, 'Nothing is served here. MCP is at /mcp and A2A at /a2a.');
}

/** Drops the query and a trailing slash. */
export function pathOf(target: string): string {
  const end = target.indexOf('?');
  const path = end < 0 ? target : target.slice(0, end);
  return path.endsWith('/') ? path.slice(0, -1) : path;
}
