import { Console } from 'node:console';
import { once } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import { isRecord } from '../json.js';
import { localCaller } from './auth.js';
import type { Calls } from './calls.js';
import { bodyText, type Backend, type Body, isReply, type Reply } from '../rpc/exchange.js';
import { isRpcMessage } from '../rpc/json-rpc.js';
import { parseBody, surveyBody } from '../rpc/body.js';
import { restoreNumbers } from '../long-numbers.js';
import { mcpEndpoint } from '../mcp/endpoint.js';
import { metaKeys, nameHeader } from '../mcp/protocol.js';

const newline = 0x0a;

/** Splits bytes into lines, never holding more of one than the limit. */
async function* linesOf(input: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Body> {
  let parts: Buffer[] = [];
  let size = 0;
  const line = (): Body => (size > maxBytes ? 'too-large' : Buffer.concat(parts));
  for await (const chunk of input) {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(newline, start);
      const part = chunk.subarray(start, end < 0 ? undefined : end);
      size += part.length;
      if (size <= maxBytes) parts.push(part);
      if (end < 0) break;
      yield line();
      [parts, size, start] = [[], 0, end + 1];
    }
  }
  yield line();
}

function isBlank(line: Body): boolean {
  return line instanceof Uint8Array && line.every((byte) => byte <= 0x20);
}

function headerValue(value: unknown): string {
  return encodeURI(Buffer.from(typeof value === 'string' ? value : '').toString());
}

/** The headers that the same message would carry over HTTP, so that one endpoint serves both. */
function impliedHeaders(message: unknown): IncomingHttpHeaders {
  const session = { 'mcp-session-id': 'stdio' };
  if (!isRpcMessage(message) || !isRecord(message.params)) return session;
  const { _meta: meta, name, uri } = message.params;
  if (!isRecord(meta) || meta[metaKeys.protocolVersion] === undefined) return session;
  const target = typeof name === 'string' ? name : typeof uri === 'string' ? uri : '';
  return {
    ...session,
    'mcp-protocol-version': headerValue(meta[metaKeys.protocolVersion]),
    'mcp-method': headerValue(message.method),
    'mcp-name': nameHeader(target),
  };
}

/** Whoever can start the process can already do all that it does, so no key is asked for. */
export async function serveStdio(
  start: () => Promise<{ backend: Backend; calls: Calls }>,
): Promise<void> {
  const { stdin, stdout, stderr } = process;
  // Anything but messages on stdout would break the client, so handlers print to stderr.
  Object.assign(console, new Console(stderr));
  const { backend, calls } = await start();
  const endpoint = calls.untilClosing(backend, mcpEndpoint(backend));
  const pending = new Set<Promise<void>>();
  console.error('MCP listening on stdin (transport=stdio)');

  async function answer(line: Body): Promise<Reply> {
    const surveyed = surveyBody(line, backend.settings);
    const parsed = isReply(surveyed) ? surveyed : parseBody(surveyed, backend.settings);
    if (isReply(parsed)) return parsed;
    const { message, hasLongNumbers } = parsed;
    const headers = impliedHeaders(message);
    return endpoint(message, { caller: localCaller, headers, hasLongNumbers });
  }

  async function serve(line: Body): Promise<void> {
    const text = restoreNumbers(bodyText(await answer(line)));
    if (text) await new Promise((resolve) => stdout.write(`${text}\n`, resolve));
  }

  // A client that has gone away closes both pipes, and the loop ends with stdin.
  stdout.on('error', (err) => backend.log.debug({ err }, 'The client stopped reading'));
  for await (const line of linesOf(stdin, backend.settings.maxBodyBytes)) {
    if (isBlank(line)) continue;
    const work = serve(line)
      .catch((err: unknown) => backend.log.error({ err }, 'A request could not be answered'))
      .finally(() => pending.delete(work));
    pending.add(work);
    if (stdout.writableNeedDrain) await once(stdout, 'drain').catch(() => stdin.destroy());
  }
  await Promise.all(pending);
}
