// Buyers on three releases, the staff and a faulty ad server act at random, while prices change and
// replicas are killed. An oracle checks that every promise holds. Then each check is taken out of
// the built seller in turn, and the oracle must notice.
// Usage: tsx scripts/conformance/commitments.ts [ROUNDS [SEED]]
import assert from 'node:assert/strict';
import { check, reportChecks } from './check.js';
import type { Promised } from './commitments/oracle.js';
import { buildProject, mutated } from './commitments/project.js';
import { playRounds } from './commitments/run.js';
import { startPostgres } from './postgres.js';

const [rounds, seed] = [Number(process.argv[2] ?? 24), process.argv[3] ?? '1'];

/** A run in which one of these never happened shows little. */
const MUST_HAPPEN = [
  ...['create_media_buy', 'buy_products', 'update_media_buy', 'control_media_buy'].map(
    (tool) => `${tool} done`,
  ),
  'accept_proposal done',
  'update_media_buy waits',
  'approve done',
  'kill -9',
  '(create_media_buy|buy_products) PRODUCT_UNAVAILABLE',
  'BUDGET_EXCEEDED',
  'refused by the ad server',
];

const STOPPED_OWES_NOTHING =
  "if (arguments[0].package.canceled || arguments[1].status === 'canceled') return 0;";
const MUTATIONS: [Promised, name: string, statement: string, rounds?: number][] = [
  ['reports', 'findCorrections', 'return { news: [], recent: [] };', 4],
  ['capacity', 'checkCapacity', 'return;'],
  ['credit', 'checkCredit', 'return;'],
  ['credit', 'mostSpendOf', STOPPED_OWES_NOTHING],
  ['approval', 'approvalNeeded', 'if (arguments[1]) return false;'],
  ['price', 'checkOffer', 'return;'],
];

// Each replica is killed when this process exits.
process.setMaxListeners(100);
const source = await buildProject();
const cluster = await startPostgres();

function holds(name: string, postgresUrl?: string): Promise<boolean> {
  return check(`every promise holds on ${name}`, async () => {
    const { faults, counts, buys } = await playRounds({
      seed,
      rounds,
      source,
      project: source,
      postgresUrl,
    });
    console.log(
      `     ${name}: ${buys} buys, ${JSON.stringify(counts, Object.keys(counts).sort())}`,
    );
    assert.deepEqual(faults, []);
    const happened = Object.keys(counts).filter((name) => counts[name]);
    assert.deepEqual(
      MUST_HAPPEN.filter((what) => !happened.some((name) => new RegExp(what).test(name))),
      [],
    );
  });
}

async function failWithoutChecks(mutations: typeof MUTATIONS): Promise<void> {
  for (const [promise, name, statement, most = 4 * rounds] of mutations) {
    await check(`without ${name}, the oracle finds a fault in ${promise}`, async () => {
      const project = mutated(source, name, statement);
      const { faults } = await playRounds({ seed, rounds: most, source, project });
      assert.ok(
        faults.some(([broken]) => broken === promise),
        JSON.stringify(faults),
      );
    });
  }
}

// Each run waits much of its time, so several share the machine.
await Promise.all([
  holds('SQLite'),
  holds('two PostgreSQL replicas', cluster.url),
  failWithoutChecks(MUTATIONS.slice(0, 1)),
  failWithoutChecks(MUTATIONS.slice(1)),
]).finally(() => cluster.remove());
reportChecks();
