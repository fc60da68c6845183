// A small set of tools with every kind of output, and no AdCP.
import { setTimeout as sleep } from 'node:timers/promises';
import { createToolServer, ToolError } from '../../../runtime/internal.js';
import { plainTool as tool } from '../../../scripts/conformance/mcp/plain-tool.js';

const anObject = { type: 'object' };
const named = { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] };

export const tools = {
  echo: tool('echo', anObject),
  whoami: tool('whoami', named),
  greet: tool('greet', { type: 'string' }, { input: named }),
  nothing: tool('nothing', { type: 'null' }),
  tree: tool('tree', {
    type: 'array',
    items: { anyOf: [{ $ref: '#/$defs/leaf' }, { $ref: '#' }] },
    $defs: { leaf: { type: 'integer', default: { $ref: '#/kept' } } },
  }),
  refuse: tool('refuse', anObject),
  crash: tool('crash', anObject),
  wait: tool('wait', anObject),
  typo: tool('typo', anObject, { fields: () => ({ plain: ['name'] }) }),
};

/** `events` lists what the handlers have seen. */
export function toolServer({ env, ...options } = {}) {
  const events = [];
  const bodies = {
    echo: (request) => (events.push('echo'), request),
    whoami: (_, { caller }) => ({ name: caller.id }),
    greet: ({ name }) => {
      if (name === 'loud') console.log('noise');
      return `Hi ${name}`;
    },
    nothing: () => null,
    tree: () => [1, [2, [3]]],
    refuse: () => {
      throw new ToolError('OUT_OF_STOCK', 'None left.', { details: { shelf: 4 } });
    },
    crash: () => {
      throw Object.assign(new TypeError('Lost the socket'), { headers: { 'x-key': 'hunter2' } });
    },
    wait: async ({ ms }, { signal, log }) => {
      events.push('waiting');
      log.info({ sent: [{ Authorization: 'hunter2', access_token: 'hunter2' }] }, 'waiting');
      await sleep(ms, undefined, { signal }).catch(() => events.push('aborted'));
      return { waited: ms };
    },
    typo: () => ({ nmae: 'x' }),
  };
  const handlers = Object.fromEntries(
    Object.entries(tools).map(([name, each]) => [`${name}.ts`, each.implement(bodies[name])]),
  );
  const server = createToolServer(
    { tools: [], handlers },
    {
      mode: 'test',
      env: { PORT: '0', LOG_LEVEL: 'silent', ADCP_RATE_LIMIT: '0', ...env },
      ...options,
    },
  );
  return { server, events };
}
