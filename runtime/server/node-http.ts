import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import type { Body, Incoming, Reply } from '../rpc/exchange.js';
import { pathOf } from './front.js';

/** Past the limit the rest is discarded unread, so that a client still uploading gets its 413. */
export function readBody(stream: Readable, maxBytes: number): Promise<Body> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    stream.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) chunks.push(chunk);
      else resolve('too-large');
    });
    stream.on('end', () => resolve((chunks.length === 1 && chunks[0]) || Buffer.concat(chunks)));
    // An upload that broke off is answered as an empty one, to nobody.
    stream.on('error', () => resolve(new Uint8Array()));
  });
}

function bodyOf(request: IncomingMessage & { body?: unknown }, maxBytes: number) {
  if (Number(request.headers['content-length']) > maxBytes) {
    return Promise.resolve<Body>('too-large');
  }
  if (!request.readableEnded) return readBody(request, maxBytes);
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
  return {
    method: request.method ?? '',
    prefix,
    path: pathOf(target),
    headers: request.headers,
    peer: request.socket.remoteAddress,
    body: (maxBytes) => bodyOf(request, maxBytes),
    onCancel(cancel) {
      if (response.destroyed) cancel();
      else response.on('close', () => response.writableEnded || cancel());
    },
  };
}

export function sendToNode(response: ServerResponse, { status, headers, body = [] }: Reply): void {
  const parts = typeof body === 'string' ? [body] : body;
  const length = parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0);
  const framing =
    length === 0
      ? { 'content-length': 0 }
      : { 'content-type': 'application/json', 'content-length': length };
  response.writeHead(status, headers ? { ...framing, ...headers } : framing);
  for (const part of parts.slice(0, -1)) response.write(part);
  response.end(parts.at(-1));
}
