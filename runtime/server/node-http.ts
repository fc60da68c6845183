import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import { type Body, type Incoming, partsOf, pathOf, type Reply } from '../rpc/exchange.js';
import { discardSlowly } from './discard.js';

type Admit = Parameters<Incoming['body']>[0];

/** How long a client may go without reading any of a reply that is still in memory. */
const MAX_STALL_MS = 60_000;

/** Once refused, the rest is discarded, so that a client still uploading gets its answer. */
export function readBody(stream: Readable, admit: Admit): Promise<Body> {
  // An upload that broke off is answered as an empty one, to nobody.
  if (stream.destroyed) return Promise.resolve(new Uint8Array());
  return new Promise((resolve) => {
    let chunks: Buffer[] | undefined = [];
    let size = 0;
    const finish = (body: Body) => {
      chunks = undefined;
      resolve(body);
    };
    stream.on('data', (chunk: Buffer) => {
      if (!chunks) return;
      if (admit((size += chunk.length))) chunks.push(chunk);
      else finish('too-large');
    });
    stream.on('end', () => {
      if (chunks) finish((chunks.length === 1 && chunks[0]) || Buffer.concat(chunks));
    });
    const breakOff = () => chunks && finish(new Uint8Array());
    stream.on('error', breakOff).on('close', breakOff);
  });
}

function bodyOf(request: IncomingMessage & { body?: unknown }, admit: Admit): Promise<Body> {
  if (!admit(Number(request.headers['content-length'] ?? 0))) return Promise.resolve('too-large');
  if (!request.readableEnded) return readBody(request, admit);
  // One of Express's body parsers came first.
  const { body } = request;
  if (typeof body === 'string') return Promise.resolve(Buffer.from(body));
  return Promise.resolve(body instanceof Uint8Array ? body : { parsed: body });
}

export function fromNode(
  request: IncomingMessage,
  response: ServerResponse,
  prefix = '',
  target = request.url ?? '',
): Incoming {
  const { socket } = request;
  return {
    method: request.method ?? '',
    prefix,
    target,
    path: pathOf(target),
    headers: request.headers,
    peer: socket.remoteAddress,
    body: (admit) => bodyOf(request, admit),
    onCancel(cancel) {
      if (response.destroyed) cancel();
      else response.on('close', () => response.writableEnded || cancel());
    },
    onSent(listener) {
      if (socket.destroyed) return listener();
      // A reply that is queued behind another on its connection is never told of the close.
      const done = () => {
        response.off('close', done);
        socket.off('close', done);
        listener();
      };
      response.on('close', done).setTimeout(MAX_STALL_MS);
      socket.setMaxListeners(0).on('close', done);
    },
  };
}

export function sendToNode(response: ServerResponse, reply: Reply): void {
  const { status, headers } = reply;
  const parts = partsOf(reply);
  const length = parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0);
  const framing =
    length === 0
      ? { 'content-length': 0 }
      : { 'content-type': 'application/json', 'content-length': length };
  const { req: request } = response;
  const isUploading = !request.complete && request.httpVersionMajor === 1 && status >= 400;
  if (isUploading && !discardSlowly(request)) response.setHeader('connection', 'close');
  response.writeHead(status, headers ? { ...framing, ...headers } : framing);
  for (let index = 0; index < parts.length - 1; index++) response.write(parts[index]);
  response.end(parts.at(-1));
}
