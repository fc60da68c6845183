// A load generator that costs far less than any server: prepared bytes out, and a length check in.
import type { ChildProcess } from 'node:child_process';
import { connect } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { key } from './subjects/products.js';

export interface Message {
  path: string;
  headers?: Record<string, string>;
  body: { id?: number; method: string; params?: object };
}

/** One connection, with one request in flight. */
export interface Channel {
  /** Returns a function that sends the message and resolves to the reply's raw chunks. */
  prepare(message: Message): () => Promise<Buffer[]>;
  close(): void;
}

/** Given a reply's first chunk, makes the test for its last. */
type Framing = (first: Buffer) => (last: Buffer, size: number) => boolean;

const httpFraming: Framing = (first) => {
  const bodyStart = first.indexOf('\r\n\r\n') + 4;
  const head = first.toString('latin1', 0, bodyStart);
  if (!head.startsWith('HTTP/1.1 20')) throw new Error(`Refused: ${first.toString()}`);
  const length = /content-length: (\d+)/i.exec(head)?.[1];
  if (length) return (_, size) => size === bodyStart + Number(length);
  return (last) => last.toString('latin1', last.length - 5) === '0\r\n\r\n';
};

const lineFraming: Framing = () => (last) => last.at(-1) === 0x0a;

function exchanger(input: Readable, output: Writable, framing: Framing) {
  let chunks: Buffer[] = [];
  let size = 0;
  let isLast: ReturnType<Framing>;
  let waiting: { resolve(chunks: Buffer[]): void; reject(error: Error): void } | undefined;
  input.on('data', (chunk: Buffer) => {
    if (size === 0) isLast = framing(chunk);
    chunks.push(chunk);
    size += chunk.length;
    if (isLast(chunk, size)) waiting?.resolve(chunks);
  });
  input.on('close', () => waiting?.reject(new Error('The server closed the connection.')));
  return (bytes: Buffer) =>
    new Promise<Buffer[]>((resolve, reject) => {
      [chunks, size, waiting] = [[], 0, { resolve, reject }];
      output.write(bytes);
    });
}

function jsonOf({ body }: Message): string {
  return JSON.stringify({ jsonrpc: '2.0', ...body });
}

export function httpChannel(port: number): Channel {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true });
  const exchange = exchanger(socket, socket, httpFraming);
  return {
    prepare(message) {
      const json = jsonOf(message);
      const headers = Object.entries({
        host: `127.0.0.1:${port}`,
        authorization: `Bearer ${key}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        'content-length': Buffer.byteLength(json),
        ...message.headers,
      }).map(([name, value]) => `${name}: ${value}\r\n`);
      const bytes = Buffer.from(`POST ${message.path} HTTP/1.1\r\n${headers.join('')}\r\n${json}`);
      return () => exchange(bytes);
    },
    close: () => socket.destroy(),
  };
}

export function stdioChannel({ stdin, stdout }: ChildProcess): Channel {
  if (!stdin || !stdout) throw new Error('The server was started without pipes.');
  const exchange = exchanger(stdout, stdin, lineFraming);
  return {
    prepare(message) {
      const bytes = Buffer.from(`${jsonOf(message)}\n`);
      if (message.body.id !== undefined) return () => exchange(bytes);
      return async () => (stdin.write(bytes), []);
    },
    close() {},
  };
}
