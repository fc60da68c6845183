import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { bodyText, type Incoming, pathOf, type Reply } from '../rpc/exchange.js';
import { notFound, type Front } from './front.js';
import { fromNode, readBody, sendToNode } from './node-http.js';

/** The little of Fastify that the plugin uses, so that Fastify is not a dependency. */
interface FastifyScope {
  prefix: string;
  removeAllContentTypeParsers(): void;
  addContentTypeParser(type: string, parser: () => Promise<undefined>): void;
  all(
    path: string,
    handler: (
      request: { raw: IncomingMessage; url: string },
      reply: { raw: ServerResponse; hijack(): unknown; callNotFound(): void },
    ) => Promise<void>,
  ): unknown;
}

export interface Mounts {
  /** For Express and `node:http`: `app.use(server.middleware)`. Other paths go to `next`. */
  middleware: (
    request: IncomingMessage & { baseUrl?: string },
    response: ServerResponse,
    next?: (error?: unknown) => void,
  ) => void;
  /** For Fastify: `app.register(server.fastify)`. */
  fastify: (app: FastifyScope) => Promise<void>;
  /** For Hono and other `fetch` servers: `app.mount('/', server.fetch)`. */
  fetch: (request: Request, bindings?: { incoming?: IncomingMessage }) => Promise<Response>;
}

// As a parameter, the two probes yield to the app's own routes of the same name.
const fastifyRoutes = [
  '/mcp',
  '/a2a',
  '/.well-known/*',
  '/a2a/.well-known/*',
  '/:probe(^healthz|metrics$)',
];

function fromFetch(request: Request, peer: string | undefined): Incoming {
  const { method, body, signal } = request;
  const { host, pathname, search } = new URL(request.url);
  return {
    method,
    prefix: '',
    target: pathname + search,
    path: pathOf(pathname),
    headers: { host, ...Object.fromEntries(request.headers) },
    peer,
    body: async (admit) =>
      body ? readBody(Readable.fromWeb(body as ReadableStream), admit) : new Uint8Array(),
    onCancel: (cancel) => (signal.aborted ? cancel() : signal.addEventListener('abort', cancel)),
    // The host app sends the reply, and does not say when it has.
    onSent: (listener) => listener(),
  };
}

function toFetch(reply: Reply): Response {
  const { status, headers, body } = reply;
  if (body === undefined) return new Response(null, { status, headers });
  return new Response(bodyText(reply), {
    status,
    headers: { 'content-type': 'application/json', ...headers },
  });
}

export function mounts(started: () => Promise<Front>): Mounts {
  const respond = async (request: Incoming) => (await started()).respond(request);
  return {
    middleware(request, response, next) {
      // With no `next` to tell, a server that cannot start ends the process.
      void respond(fromNode(request, response, request.baseUrl))
        .then((reply) => (!reply && next ? next() : sendToNode(response, reply ?? notFound())))
        .catch(next);
    },

    async fastify(app) {
      await started();
      // These apply within the plugin only, and leave each body unread.
      app.removeAllContentTypeParsers();
      app.addContentTypeParser('*', async () => undefined);
      for (const route of fastifyRoutes) {
        app.all(route, async ({ raw, url }, reply) => {
          const target = url.slice(app.prefix.length);
          const answer = await respond(fromNode(raw, reply.raw, app.prefix, target));
          if (!answer) return reply.callNotFound();
          reply.hijack();
          sendToNode(reply.raw, answer);
        });
      }
    },

    async fetch(request, bindings) {
      const peer = bindings?.incoming?.socket.remoteAddress;
      return toFetch((await respond(fromFetch(request, peer))) ?? notFound());
    },
  };
}
