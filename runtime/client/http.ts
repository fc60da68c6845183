import { overA2a } from './a2a.js';
import type { Connection } from './connection.js';
import { TransportError } from './errors.js';
import { overMcp } from './mcp.js';
import type { HttpOptions, Secrets } from './options.js';
import { JsonRpc } from './json-rpc.js';

/** MCP or A2A, with a time limit on each attempt. */
export function overHttp(options: HttpOptions, secrets: ReturnType<Secrets> = {}): Connection {
  const url = new URL(options.url);
  const { timeoutMs = 60_000, protocol = /\/a2a\/?$/.test(url.pathname) ? 'a2a' : 'mcp' } = options;
  const open = protocol === 'a2a' ? overA2a : overMcp;
  const transport = open(url, new JsonRpc(options, secrets), { ...options, timeoutMs });

  return {
    ...transport,
    async call(tool, request, signal) {
      signal?.throwIfAborted();
      const controller = new AbortController();
      const onAbort = () => controller.abort(signal?.reason);
      const timer = setTimeout(() => {
        const message = `${tool.name} was not answered within ${timeoutMs} ms.`;
        controller.abort(new TransportError(message, { recovery: 'transient' }));
      }, timeoutMs);
      signal?.addEventListener('abort', onAbort);
      try {
        return await transport.call(tool, request, controller.signal);
      } catch (error) {
        controller.signal.throwIfAborted();
        throw error;
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener('abort', onAbort);
      }
    },
  };
}
