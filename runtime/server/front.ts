import { agentCard } from '../a2a/card.js';
import { a2aEndpoint } from '../a2a/endpoint.js';
import { mcpEndpoint } from '../mcp/endpoint.js';
import {
  type Endpoint,
  type Incoming,
  isReply,
  pathOf,
  type Reply,
  withNumbersRestored,
} from '../rpc/exchange.js';
import { refusal } from '../rpc/json-rpc.js';
import { refuse } from '../rpc/refusals.js';
import { Admission } from './admission.js';
import type { Authentication } from './auth.js';
import type { Calls } from './calls.js';
import { preflight, withCors } from './cors.js';
import { Gate } from './gate.js';
import { foreignSite } from './hosts.js';
import { Probes } from './probes.js';
import { resourceMetadata, withSignIn } from './resource.js';
import { type FrontBackend, publicUrlOf } from './settings.js';

// Clients that are given the endpoint, and not the site, look for the card below it.
const cardPath = /^(\/a2a)?\/\.well-known\/agent(-card)?\.json$/;
const jsonContentType = /^application\/(a2a\+)?json\s*(;|$)/i;

/** Routes HTTP requests, and applies the checks that MCP and A2A share. */
export class Front {
  readonly #backend: FrontBackend;
  readonly #calls: Calls;
  readonly #admission: Admission;
  readonly #authentication: Authentication;
  readonly #gate: Gate;
  readonly #probes: Probes;
  readonly #endpoints: Map<string, Endpoint>;

  constructor(backend: FrontBackend, calls: Calls, authentication: Authentication) {
    this.#backend = backend;
    this.#calls = calls;
    this.#admission = new Admission(backend);
    this.#authentication = authentication;
    this.#gate = new Gate(backend, this.#admission, authentication);
    this.#probes = new Probes(backend, calls, this.#gate);
    this.#endpoints = new Map([
      ['/mcp', calls.untilClosing(backend, mcpEndpoint(backend))],
      ['/a2a', calls.untilClosing(backend, a2aEndpoint(backend))],
    ]);
  }

  /** Whether clients should be told to connect elsewhere for their next request. */
  get isLeaving(): boolean {
    return this.#calls.phase !== 'serving';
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
    return reply && withNumbersRestored(this.#withHeaders(reply, request));
  }

  #withHeaders(reply: Reply, request: Incoming): Reply {
    const { settings } = this.#backend;
    const { oauth, origins } = settings;
    if (oauth && reply.status >= 401 && this.#endpoints.has(request.path)) {
      // Not `request.path`: a client that was given the base address expects that as the resource.
      const resourcePath = pathOf(request.target) === '' ? '' : request.path;
      reply = withSignIn(reply, publicUrlOf(request, settings), resourcePath, oauth);
    }
    return origins.length > 0 ? withCors(reply, request, origins) : reply;
  }

  async #post(request: Incoming, endpoint: Endpoint): Promise<Reply> {
    const forbidden = this.#checkSite(request);
    if (forbidden) return forbidden;
    if (request.method !== 'POST') {
      const leave = preflight(request, this.#backend.settings.origins);
      return leave ?? { ...refusal(405, 'This address takes POST.'), headers: { allow: 'POST' } };
    }
    const origin = await this.#gate.identify(request);
    if (isReply(origin)) return origin;
    if (!jsonContentType.test(request.headers['content-type'] ?? '')) {
      return refusal(415, 'Content-Type must be application/json.');
    }
    return await this.#admission.serve(request, origin, endpoint);
  }

  async #get(request: Incoming): Promise<Reply | undefined> {
    const { path } = request;
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      const isDocument = path.includes('/.well-known/');
      return isDocument ? preflight(request, this.#backend.settings.origins) : undefined;
    }
    // Probes and scrapers use internal names, so these two skip the Host check.
    if (path === '/healthz') return this.#probes.health();
    if (path === '/metrics') return this.#probes.metrics(request);
    const document = await this.#document(path, publicUrlOf(request, this.#backend.settings));
    if (document === undefined) return undefined;
    return this.#checkSite(request) ?? { status: 200, body: JSON.stringify(document) };
  }

  async #document(path: string, publicUrl: string): Promise<unknown> {
    const backend = this.#backend;
    const { oauth, wellKnown } = backend.settings;
    if (cardPath.test(path)) {
      return agentCard(backend, publicUrl, this.#authentication.isOn, oauth);
    }
    if (!path.startsWith('/.well-known/')) return undefined;
    const own = wellKnown.get(path);
    if (own) return own({ publicUrl });
    const metadata = oauth && resourceMetadata(path, publicUrl, oauth);
    return metadata ?? backend.dispatcher.document(path, publicUrl);
  }

  #checkSite({ headers }: Incoming): Reply | undefined {
    const reason = foreignSite(headers, this.#backend.settings);
    return reason === undefined ? undefined : refusal(403, reason);
  }
}

export function notFound(): Reply {
  return refusal(404, 'Nothing is served here. MCP is at /mcp and A2A at /a2a.');
}
