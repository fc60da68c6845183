import type { Connection } from './connection.js';
import { ToolCallError } from './errors.js';
import type { InProcessOptions } from './options.js';

/** Both directions pass through JSON text, so that a test sees what the wire would carry. */
export function inProcess({ server, caller = { id: 'local' } }: InProcessOptions): Connection {
  const call: Connection['call'] = async ({ name }, request, signal) => {
    signal?.throwIfAborted();
    let cancel: (() => void) | undefined;
    const onAbort = () => cancel?.();
    signal?.addEventListener('abort', onAbort);
    const outcome = await server
      .call({
        tool: name,
        input: JSON.parse(JSON.stringify(request)),
        caller: caller ?? undefined,
        strict: true,
        onCancel: (listener) => (signal?.aborted ? listener() : (cancel = listener)),
      })
      .finally(() => signal?.removeEventListener('abort', onAbort));
    signal?.throwIfAborted();
    if (outcome.ok) return JSON.parse(outcome.json);
    const { prose, structured } = outcome;
    throw new ToolCallError(prose, structured && JSON.parse(structured.json));
  };
  return { call };
}
