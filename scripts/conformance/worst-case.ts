// One buyer sends the costliest valid requests that the schemas allow to every tool of a seller
// with a 512 MB heap.
// Usage: tsx scripts/conformance/worst-case.ts [--schemas TREE] [--seed TEXT] [--places N] [--verbose]
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { loadModel } from '../../generator/load/index.js';
import type { ToolModel } from '../../generator/model/types.js';
import { smallestValue } from '../../generator/sample/index.js';
import { schemaUri } from '../../runtime/advertise/schemas.js';
import { account, type Bought, call, order, post, succeed } from '../load/buyer.js';
import { seeded } from '../load/random.js';
import { buildSeller, SellerProcess } from '../load/seller.js';
import { releasesProject, sdkReleases } from '../releases-project.js';
import { inflate, nameOf, type Place, placesIn } from './worst-case/places.js';
import { largeWrites, lifecycleRequests, ordinaryRequests } from './worst-case/requests.js';

const MAX_HOLD_MS = 250;
/** Below this, a reading is mostly the timer's step, the compiler and the garbage collector. */
const NOISE_MS = 15;
const SLACK = 1.5;
const MAX_BODY_BYTES = 4 * 1024 * 1024 - 200;
/** The stated limits, largest first. The first that a place takes is its limit. */
const LADDERS = {
  string: [4_000_000, 500_000, 60_000, 8000, 250],
  list: [10_000, 1000, 500, 100, 10],
  'wide list': [900, 100, 10],
  keys: [9900, 1000, 100],
};

const { values } = parseArgs({
  options: {
    schemas: { type: 'string' },
    seed: { type: 'string', default: '1' },
    verbose: { type: 'boolean' },
    places: { type: 'string', default: '8' },
  },
});
// By default the seller with the most tools: 3.2, which also serves 3.1 and 3.0.
const schemas = values.schemas ?? join(releasesProject(sdkReleases), 'spec');
const project = await buildSeller(`--schemas=${schemas}`);
const seller = await new SellerProcess(project, { ADCP_RATE_LIMIT: '0' }).start({ isProbed: true });
const faults: string[] = [];
const seen = { requests: 0, accepted: 0, compared: 0, longest: { ms: 0, what: '' } };

async function watched<Result>(what: string, send: () => Promise<Result>) {
  await seller.usage();
  const reply = await send();
  const { cpuMs, longestHoldMs } = await seller.usage();
  seen.requests++;
  if (values.verbose)
    console.log(`${what}: ${cpuMs.toFixed(0)} ms, held ${longestHoldMs.toFixed(0)} ms`);
  if (longestHoldMs > seen.longest.ms) seen.longest = { ms: longestHoldMs, what };
  if (longestHoldMs > MAX_HOLD_MS) faults.push(`${what}: held for ${longestHoldMs.toFixed(0)} ms`);
  return { reply, cpuMs };
}

/** Asks for what the server makes on first use. */
async function readCatalogue<Result>(
  method: string,
  params: { uri?: string } = {},
): Promise<Result> {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  const { reply } = await watched(`the first ${method} ${params.uri ?? ''}`.trim(), async () =>
    (await post(`${seller.url}/mcp`, 'a', body)).text(),
  );
  const { result } = JSON.parse(reply) as { result?: Result };
  if (!result) throw new Error(`${method} failed: ${reply}`);
  seen.accepted++;
  return result;
}

async function measure(what: string, tool: string, request: object) {
  const { reply, cpuMs } = await watched(`${tool}, ${what}`, () =>
    call(seller.url, 'a', tool, request),
  );
  const error = reply.adcp_error;
  if (!error) seen.accepted++;
  if (error && /SERVICE_UNAVAILABLE|CONFIGURATION_ERROR|HTTP 5/.test(error.code)) {
    faults.push(`${tool}, ${what}: ${error.code} ${error.message}`);
  }
  return { cpuMs, error };
}

function isLinear(tenthMs: number, fullMs: number): boolean {
  return fullMs <= 10 * SLACK * Math.max(tenthMs, NOISE_MS);
}

function compare(what: string, tenthMs: number, fullMs: number): void {
  seen.compared++;
  if (!isLinear(tenthMs, fullMs))
    faults.push(
      `${what}: ${tenthMs.toFixed(0)} ms at a tenth, ${fullMs.toFixed(0)} ms at the limit`,
    );
}

async function requestFor({ name, request }: ToolModel): Promise<object> {
  const buy = await succeed<Bought>(seller.url, 'a', 'create_media_buy', order());
  const known = ordinaryRequests(buy)[name] ?? (await lifecycleRequests[name]?.(seller.url, buy));
  if (known) return known;
  const smallest = smallestValue(request.root) as object;
  const own = { account, idempotency_key: randomUUID(), media_buy_id: buy.media_buy_id };
  return {
    ...smallest,
    ...Object.fromEntries(Object.entries(own).filter(([key]) => key in smallest)),
  };
}

async function tryPlace(tool: ToolModel, place: Place): Promise<void> {
  const at = async (size: number) => {
    const request = inflate(await requestFor(tool), place, size);
    if (JSON.stringify(request).length > MAX_BODY_BYTES) return undefined;
    return measure(`${size} ${nameOf(place)}`, tool.name, request);
  };
  for (const size of new Set(LADDERS[place.kind].map((rung) => Math.min(rung, place.most)))) {
    const full = await at(size);
    if (!full || full.error) continue;
    const tenth = (await at(Math.ceil(size / 10)))!;
    // One reading may include a collection of what earlier requests left behind.
    const costs = [full.cpuMs];
    while (costs.length < 3 && !isLinear(tenth.cpuMs, Math.min(...costs)))
      costs.push((await at(size))!.cpuMs);
    compare(`${tool.name}, ${nameOf(place)}`, tenth.cpuMs, Math.min(...costs));
    return;
  }
}

/** Shallow places are where handlers work, so they are the likeliest. Wide lists at the top are always tried. */
function drawPlaces(tool: ToolModel): Place[] {
  const random = seeded(`${values.seed} ${tool.name}`);
  const places = [...placesIn(tool.request.root)].filter(({ most }) => most >= 100);
  const isSure = ({ kind, path }: Place) => kind === 'wide list' && path.length === 1;
  const ranked = places.map((place) => ({
    place,
    rank: isSure(place) ? 0 : random() * 6 ** place.path.length,
  }));
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, Number(values.places))
    .map(({ place }) => place);
}

/** The jobs that one call leaves behind may not hold the thread either, but are not the next call's cost. */
async function untilIdle(): Promise<void> {
  for (let turn = 0, idleTurns = 0; turn < 900 && idleTurns < 3; turn++) {
    const { cpuMs } = await watched('the jobs after a large write', () => sleep(100));
    seen.requests--;
    idleTurns = cpuMs < NOISE_MS ? idleTurns + 1 : 0;
  }
}

/** Writes much, and reads it back. Returns the CPU time of each step. */
async function storeAndRead(share: number, tools: ToolModel[]): Promise<Map<string, number>> {
  const costs = new Map<string, number>();
  for (const [what, tool, request] of largeWrites(share)) {
    await untilIdle();
    const { cpuMs, error } = await measure(what, tool, request);
    if (error) faults.push(`${what} was refused: ${error.message}`);
    costs.set(what, cpuMs);
  }
  for (const tool of tools.filter(({ adcp }) => !adcp?.mutating)) {
    const { cpuMs } = await measure('reading all back', tool.name, await requestFor(tool));
    costs.set(`${tool.name}, reading all back`, cpuMs);
  }
  return costs;
}

const listing = await readCatalogue<{ tools: { name: string }[] }>('tools/list');
const served = listing.tools.map(({ name }) => name);
for (const name of served) {
  for (const side of ['input', 'output'] as const)
    await readCatalogue('resources/read', { uri: schemaUri(name, side) });
}
const { tools } = loadModel(join(project, 'schemas/cache'), { tools: served }).model;
if (tools.length !== served.length) faults.push('A served tool has no schema.');

for (const tool of tools) {
  const { error } = await measure('the first call', tool.name, await requestFor(tool));
  if (error?.code === 'INVALID_REQUEST')
    faults.push(`${tool.name} refuses the request that its cases grow from: ${error.message}`);
}
for (const tool of tools) for (const place of drawPlaces(tool)) await tryPlace(tool, place);
const [tenth, full] = [await storeAndRead(0.1, tools), await storeAndRead(1, tools)];
for (const [what, cpuMs] of full) compare(what, tenth.get(what)!, cpuMs);

if (seller.hasCrashed) faults.push('The process ended.');
await seller.kill();
for (const fault of faults) console.log(`FAIL ${fault}`);
console.log(
  `${tools.length} tools, ${seen.requests} requests, ${seen.accepted} accepted, ${seen.compared} compared with a tenth of their size. ` +
    `The event loop's longest hold: ${seen.longest.ms.toFixed(0)} ms (${seen.longest.what}).`,
);
process.exitCode = faults.length > 0 ? 1 : 0;
