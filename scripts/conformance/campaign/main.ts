// The process that `../campaign.ts` starts, with the certificate trusted and only loopback in reach.
import { execFile } from 'node:child_process';
import { EventEmitter, on } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startAgent } from '../../../generator/comply/agent.js';
import { readLock } from '../../../generator/sync/lock.js';
import { defaultBuyers, pinnedBuyers } from './buyers.js';
import { Campaign, type Stage, type Step } from './steps.js';
import { proxyTo, serveTls } from './tls.js';
import type { Buyer, Client, Webhook } from './types.js';
import { WireCheck } from './wire.js';

const webhookWaitMs = 30_000;
const [project = '', tls = '', ...chosen] = process.argv.slice(2);
const newest = readLock(join(project, 'schemas/lock.json'))!.version!.split('.', 2).join('.');

/** A buyer with its client, and the schemas that everything sent to it must pass. */
interface Party {
  name: string;
  client: Client;
  wire: WireCheck;
}

// Steps run one at a time, so whatever crosses the wire belongs to the party that has the turn.
let turn: { party: Party; faults: string[]; checked: number; webhooks: EventEmitter } | undefined;

function checkWire(check: (wire: WireCheck) => boolean | void): void {
  try {
    if (turn && check(turn.party.wire) !== false) turn.checked++;
  } catch (error) {
    turn?.faults.push((error as Error).message);
  }
}

const url = await serveTls(
  tls,
  proxyTo(
    () => seller.url,
    (request, reply) => checkWire((wire) => wire.reply(request, reply)),
  ),
);
const receiver: string = await serveTls(tls, ({ url: path = '', headers }, body, response) => {
  const [, taskType = '', operationId = ''] = path.split('/');
  checkWire((wire) => wire.webhook(body));
  turn?.webhooks.emit(taskType, { url: receiver + path, taskType, operationId, headers, body });
  response.writeHead(204).end();
});
const log = join(tls, 'seller.log');
const variables = { PUBLIC_URL: url, ADCP_SANDBOX: '', NODE_ENV: 'production' };
const seller = await startAgent(project, log, variables);

let arrivals: AsyncIterator<Webhook[]>;
const stage: Stage = {
  async operator(...args) {
    if (args[0] === 'approve') {
      const signal = AbortSignal.timeout(webhookWaitMs);
      arrivals = on(turn!.webhooks, 'create_media_buy', { signal });
    }
    const command = ['run', '--silent', 'operator', '--', ...args];
    return (await promisify(execFile)('npm', command, { cwd: project, env: seller.env })).stdout;
  },
  async nextWebhook() {
    const arrival = await arrivals.next().catch(() => undefined);
    if (!arrival) throw new Error(`No webhook came.\n${readFileSync(log, 'utf8').slice(-1500)}`);
    return (arrival.value as Webhook[])[0]!;
  },
};

const wires = new Map<string, WireCheck>();

async function partyOf([name, buyer]: [string, Buyer]): Promise<Party> {
  const release = buyer.release ?? newest;
  if (!wires.has(release)) wires.set(release, new WireCheck(release));
  const webhookUrlTemplate = `${receiver}/{task_type}/{operation_id}`;
  const client = await buyer.connect({ url, key: seller.key, webhookUrlTemplate, project });
  return { name, client, wire: wires.get(release)! };
}

const tally = { passed: 0, failed: 0, checked: 0 };

async function play(title: string, script: [Party, Step][]): Promise<void> {
  const campaign = new Campaign(stage);
  print(title);
  for (const [party, step] of script) {
    const current = { party, faults: [] as string[], checked: 0, webhooks: new EventEmitter() };
    turn = current;
    await campaign[step](party.client).catch((error: Error) => current.faults.push(error.message));
    const { faults, checked } = current;
    if (faults.length + checked === 0) faults.push('No reply was seen on the wire.');
    tally[faults.length > 0 ? 'failed' : 'passed']++;
    tally.checked += checked;
    print(`  ${faults.length > 0 ? 'FAIL' : 'ok  '} ${step} (${party.name})`);
    for (const fault of new Set(faults)) print(fault.replaceAll(/^/gm, '       '));
  }
}

function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

// The SDKs log as they go.
console.log = console.warn = () => {};

const pinned = Object.entries(pinnedBuyers).filter(([, { release }]) => release! <= newest);
const buyers = [...Object.entries(defaultBuyers), ...(chosen.length > 0 ? pinned : [])];
const unknown = chosen.find((name) => !buyers.some(([known]) => known === name));
if (unknown) throw new Error(`The buyers are ${buyers.map(([name]) => name).join(', ')}.`);
const parties: Party[] = [];
for (const buyer of buyers.filter(([name]) => chosen.length === 0 || chosen.includes(name))) {
  await partyOf(buyer).then(
    (party) => parties.push(party),
    (error: Error) => {
      tally.failed++;
      print(`FAIL ${buyer[0]} cannot connect: ${error.message}`);
    },
  );
}

const opening: Step[] = ['discover', 'upload', 'buy'];
const closing: Step[] = ['pause', 'report', 'cancel'];
const by = (party: Party, steps: Step[]) => steps.map((step): [Party, Step] => [party, step]);

for (const party of parties) {
  await play(party.name, by(party, [...opening, 'buyGuaranteed', ...closing]));
}
const pinnedParties = parties.filter(({ name }) => name in pinnedBuyers);
for (const maker of pinnedParties) {
  for (const changer of pinnedParties.filter((other) => other !== maker)) {
    await play(`made by ${maker.name}, changed by ${changer.name}`, [
      ...by(maker, opening),
      ...by(changer, ['raiseBudget', 'pause']),
      ...by(maker, ['report']),
      ...by(changer, ['cancel']),
    ]);
  }
}

await seller.stop();
const { passed, failed, checked } = tally;
print(`${passed} steps passed, ${failed} failed. Ajv accepted ${checked} replies and webhooks.`);
// The SDKs keep their connections open.
process.exit(failed > 0 ? 1 : 0);
