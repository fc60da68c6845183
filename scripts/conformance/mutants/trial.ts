import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { requests } from '../../../agents/spec/generated/checks.js';
import { changedAt, type Fields } from '../../../agents/spec/paths.js';
import { mcpClient } from '../scaffold/shell.js';
import { type Call, runCampaign } from './campaign.js';
import type { Mutation } from './mutations.js';
import type { Exchange, Site, Use } from './sites.js';

export interface Mutant extends Mutation {
  kind: string;
  label: string;
  site: Site;
}

/** A running seller, and Ajv's verdict on a message in its spec. */
export interface Seller {
  url: string;
  nextKey: () => string;
  tools: string[];
  faultIn: (tool: string, direction: Use['direction'], message: Fields) => string | undefined;
}

/** Each mutant's change to each of its objects in a message. The deepest go first. */
function changes(mutants: Mutant[], tool: string, direction: Use['direction']) {
  const all = mutants.flatMap((mutant) => {
    const uses = mutant.site.uses.filter((it) => it.tool === tool && it.direction === direction);
    return [...new Map(uses.map(({ path }) => [path.join(), { mutant, path }])).values()];
  });
  return all.sort((a, b) => b.path.length - a.path.length);
}

export function onWire(mutants: Mutant[], tool: string, request: unknown): Fields {
  return changes(mutants, tool, 'request').reduce((message, { mutant: { toWire }, path }) => {
    return toWire ? changedAt(message, path, toWire) : message;
  }, request) as Fields;
}

/** Runs the campaign as a buyer on the mutants' spec. Gives the messages in the unchanged names. */
export async function play(seller: Seller, mutants: Mutant[] = [], probed = new Set<Mutant>()) {
  const client = await mcpClient(seller.url, seller.nextKey());
  const exchanges: Exchange[] = [];
  const send: Call = async (name, request) =>
    (await client.callTool({ name, arguments: request })).structuredContent as Fields;

  async function probe(tool: string, request: Fields, mutant: Mutant): Promise<void> {
    const use = mutant.site.uses.find(({ step, direction, holder }) => {
      return step === exchanges.length && direction === 'request' && mutant.site.key in holder;
    });
    if (!use || !mutant.probe) return;
    const changed = changedAt(request, use.path, mutant.probe.change);
    // A later release has some of these changes already, such as null for a targeting dimension.
    const isKnown =
      mutant.probe.names === mutant.site.key && requests[tool]?.validate(changed).length === 0;
    if (isKnown) return;
    const sent = onWire(mutants, tool, changed);
    if (sent['idempotency_key']) sent['idempotency_key'] = randomUUID();
    if (seller.faultIn(tool, 'request', sent)) return;
    const reply = await send(tool, sent);
    const errors = (reply['errors'] ?? []) as { code: string }[];
    const isTold = errors.some((error) => {
      return (
        /^(UNSUPPORTED_FEATURE|INVALID_REQUEST)$/.test(error.code) &&
        JSON.stringify(error).includes(mutant.probe!.names)
      );
    });
    assert.ok(isTold, `${tool} took ${mutant.label}: ${JSON.stringify(reply).slice(0, 300)}`);
    probed.add(mutant);
  }

  async function call(tool: string, request: Fields): Promise<Fields> {
    const sent = onWire(mutants, tool, request);
    for (const mutant of mutants) await probe(tool, request, mutant);
    const reply = await send(tool, sent);
    assert.ok(!reply['adcp_error'], `${tool}: ${JSON.stringify(reply['adcp_error'])}`);
    assert.equal(seller.faultIn(tool, 'response', reply), undefined);
    const response = changes(mutants, tool, 'response').reduceRight<unknown>(
      (message, { mutant, path }) => {
        const change = mutant.isRemoved ? mutant.toWire : mutant.fromWire;
        return change ? changedAt(message, path, change) : message;
      },
      reply,
    ) as Fields;
    exchanges.push({ tool, request, response });
    return response;
  }

  await runCampaign(call, seller.tools).finally(() => client.close());
  return exchanges;
}

/** Ids, digests, times and the buyer's name differ from run to run. */
const varies = /[\da-f]{12}|^\d{4}-\d\d-\d\dT|^[\w:=-]{32,}$|^buyer\d+$/;

/** Each thing that the unchanged seller's reply says, and this one does not. */
export function* unsaid(
  actual: unknown,
  expected: unknown,
  lost: unknown[],
  path: string,
): Generator<string> {
  const text = JSON.stringify(expected);
  const isLost = () => lost.some((value) => text.includes(JSON.stringify(value)));
  if (typeof expected !== 'object' || expected === null) {
    const isAlike =
      actual === expected || (typeof actual === 'string' && varies.test(String(expected)));
    if (!isAlike && !isLost()) yield `${path} is ${JSON.stringify(actual)}, not ${text}`;
  } else if (
    Array.isArray(expected) &&
    (actual as unknown[] | undefined)?.length !== expected.length
  ) {
    if (!isLost() || text.includes('_id"')) yield `${path} has other items`;
  } else {
    for (const [key, part] of Object.entries(expected))
      yield* unsaid((actual as Fields | undefined)?.[key], part, lost, `${path}.${key}`);
  }
}
