// Changes the schemas that a scaffolded seller reaches, in seeded batches. After each: codegen, the
// decisions that it names, tsc, start, a campaign, and a request that uses each change. The replies
// must say what the unchanged seller's do.
// Usage: tsx scripts/conformance/mutants.ts [--schemas TREE]... [--seed TEXT] [--batch N] [--kind KIND] [COUNT]
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { changedAt, type Fields } from '../../agents/spec/paths.js';
import { kitTools } from '../../generator/kits.js';
import { loadModel } from '../../generator/load/index.js';
import type { Model } from '../../generator/model/types.js';
import { seeded } from '../load/random.js';
import { repoRoot, sdkTree } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { check, reportChecks } from './check.js';
import { additive, breaking, type Tree } from './mutants/mutations.js';
import { generateIn, judgeOf, Project } from './mutants/project.js';
import { type Exchange, type Site, sitesOf } from './mutants/sites.js';
import { unsaid, type Mutant, play, type Seller, onWire } from './mutants/trial.js';
import { salesSpecialisms, scaffoldLinked } from './seller/linked.js';

const { values, positionals } = parseArgs({
  options: {
    schemas: {
      type: 'string',
      multiple: true,
      default: [join(repoRoot, 'schemas/cache'), sdkTree('3.2.0-beta.5')],
    },
    seed: { type: 'string', default: 'mutants' },
    // These two narrow a run down to the mutant that is to blame.
    batch: { type: 'string', multiple: true },
    kind: { type: 'string', multiple: true },
  },
  allowPositionals: true,
});
const kinds = Object.entries({ ...additive, ...breaking });
const batchKinds = [...kinds, ...kinds, ...kinds];
const batchCount = Math.ceil(Number(positionals[0] ?? 2 * batchKinds.length) / batchKinds.length);
const columns = ['mutants', 'no edit', 'decided', 'own code', 'probed', 'FAILED'] as const;
const counts = Object.fromEntries(
  kinds.map(([kind]) => [kind, Object.fromEntries(columns.map((it) => [it, 0]))]),
);
const count = ({ kind }: Mutant, column: (typeof columns)[number]) => counts[kind]![column]!++;

/** Three mutants of each kind, each on a field of its own. Those that the campaign cannot meet are redrawn. */
async function draw(batch: number, sites: Site[], unchanged: Seller): Promise<Mutant[]> {
  const random = seeded(`${values.seed} ${batch}`);
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
  const sent = sites.filter(({ uses }) => uses.some(({ direction }) => direction === 'request'));
  const mutants: Mutant[] = [];
  for (const [kind, mutate] of batchKinds) {
    const word = Array.from({ length: 8 }, () => pick('bcdfghjklmnpqvwxz'.split(''))).join('');
    for (let tries = 0; tries < 500; tries++) {
      const site = pick(pick([sites, sent]));
      const isApart = mutants.every(
        ({ site: other }) => !touches(site, other) && !touches(other, site),
      );
      const mutation = isApart && mutate(site, word, pick);
      if (!mutation || !site.nodes.some((node) => node.types && node.properties?.has(site.key)))
        continue;
      const label = `${kind}: ${site.key} in ${site.nodes[0]!.file}#${site.nodes[0]!.pointer}`;
      const mutant = { ...mutation, kind, label, site };
      if (!(await canBeMet(mutant, unchanged))) continue;
      mutants.push(mutant);
      break;
    }
  }
  return mutants;
}

function touches({ key }: Site, other: Site): boolean {
  return other.key === key || other.uses.some(({ path }) => path.includes(key));
}

/** A campaign that needs a field or a value cannot be run once that is gone. */
async function canBeMet(mutant: Mutant, unchanged: Seller): Promise<boolean> {
  const { isRemoved, lostValue, site } = mutant;
  if (lostValue !== undefined) return !needed.includes(JSON.stringify(lostValue));
  if (!isRemoved || isSupplied(mutant)) return true;
  const isTested = site.nodes.some((node) => node.required?.includes(site.key) && !node.types);
  return (
    !isTested &&
    play(unchanged, [mutant]).then(
      () => true,
      () => false,
    )
  );
}

/** A required request field that is gone, whose one value the user's decision then gives. */
function isSupplied({ site: { nodes, uses, key } }: Mutant): boolean {
  const sent = uses
    .filter(({ direction }) => direction === 'request')
    .map(({ holder }) => holder[key]);
  return (
    new Set(sent).size === 1 && nodes.every((node) => node.types && node.required?.includes(key))
  );
}

async function tryOut(mutants: Mutant[], base: Tree, project: Project, unchanged: Seller) {
  const report = await project.moveTo(mutated(base, mutants));
  if (report.includes('does not start'))
    await assert.rejects(
      project.serve(async () => {}),
      /bridges\/core\.ts|catalogue\.json/,
      'It started, though codegen said not.',
    );
  const decided = project.decide(report, mutants);
  if (values.batch) console.log(report);
  if (decided.size > 0)
    assert.doesNotMatch(await generateIn(project.folder), /Write: |does nothing/);
  else assert.doesNotMatch(report, /Write: /);
  const retyped = await project.compile(mutants.filter(({ kind }) => kind in breaking));
  const probed = new Set<Mutant>();
  const actual = await project.serve((seller) => play(seller, mutants, probed));
  const removals = mutants
    .filter(({ isRemoved }) => isRemoved)
    .map((mutant) => {
      const uses = mutant.site.uses.filter(
        (it) => !isSupplied(mutant) || it.direction === 'response',
      );
      return { ...mutant, site: { ...mutant.site, uses } };
    });
  const lost = mutants.flatMap(({ lostValue }) => lostValue ?? []);
  const expected = await play(unchanged, removals);
  const faults = expected.flatMap(({ tool, response }, step) => [
    ...unsaid(actual[step]!.response, response, lost, tool),
  ]);
  assert.ok(faults.length === 0, faults.slice(0, 12).join('\n'));
  const listed = readFileSync(join(project.folder, 'generated/seller/differences.ts'), 'utf8');
  // The core's spec may have a field optional, and yet demand it by a rule.
  for (const { probe, label } of [...probed].filter(({ kind }) => kind !== 'make optional'))
    assert.ok(listed.includes(probe!.names), `Not listed: ${label}`);
  for (const { kind, label } of decided)
    assert.ok(kind in breaking, `An edit was needed: ${label}`);
  for (const mutant of mutants.filter((it) => !decided.has(it) && !retyped.has(it)))
    count(mutant, 'no edit');
  for (const mutant of decided) count(mutant, 'decided');
  for (const mutant of retyped) count(mutant, 'own code');
  for (const mutant of probed) count(mutant, 'probed');
}

/** Leaves out any mutant whose spec refuses the campaign itself, which says nothing of the seller. */
function sendable(mutants: Mutant[], base: Tree, model: Model, exchanges: Exchange[]): Mutant[] {
  const takes = (some: Mutant[]) => {
    const faultIn = judgeOf(mutated(base, some), model);
    return exchanges.every(
      ({ tool, request }) => !faultIn(tool, 'request', onWire(some, tool, request)),
    );
  };
  return takes(mutants) ? mutants : mutants.filter((it) => !it.toWire || takes([it]));
}

/** No decision can be right if the value that is left demands fields which the reply cannot have. */
function isAnswerable(mutant: Mutant, base: Tree, model: Model, exchanges: Exchange[]): boolean {
  const { standIn, lostValue, site } = mutant;
  const uses = site.uses.filter(
    (it) => it.direction === 'response' && it.holder[site.key] === lostValue,
  );
  if (!standIn || uses.length === 0) return true;
  const faultIn = judgeOf(base, model);
  return uses.every(({ tool, step, path }) => {
    const reply = changedAt(exchanges[step]!.response, path, standIn) as Fields;
    return !faultIn(tool, 'response', reply);
  });
}

function mutated(base: Tree, mutants: Mutant[]): Tree {
  const tree = structuredClone(base);
  for (const mutant of mutants) mutant.edit(tree);
  return tree;
}

let needed = '';
for (const [place, given] of values.schemas.entries()) {
  const folder = resolve(given);
  const { model } = loadModel(folder, { descriptions: false });
  const paths = ['manifest.json', ...model.documents.map(({ path }) => path)];
  const base: Tree = new Map(
    paths.map((path) => [path, JSON.parse(readFileSync(join(folder, path), 'utf8')) as Fields]),
  );
  const served = {
    ...model,
    tools: model.tools.filter(({ name }) =>
      [...kitTools({ seller: true }), 'get_adcp_capabilities'].includes(name),
    ),
  };
  const project = new Project(
    await scaffoldLinked(join(tempFolder(), 'seller'), ...salesSpecialisms, `--schemas=${folder}`),
    served,
  );
  await project.moveTo(base);
  await project.serve(async (unchanged) => {
    const exchanges = await play(unchanged);
    needed =
      JSON.stringify(exchanges.map(({ request }) => request)) +
      readFileSync(join(project.folder, 'catalogue.json'), 'utf8');
    const sites = sitesOf(model, exchanges);
    for (let batch = place; batch < batchCount; batch += values.schemas.length) {
      if (values.batch && !values.batch.includes(String(batch))) continue;
      const drawn = await draw(batch, sites, unchanged);
      const wanted = drawn.filter(({ kind }) => values.kind?.includes(kind) ?? true);
      const mutants = sendable(wanted, base, served, exchanges).filter((it) =>
        isAnswerable(it, base, served, exchanges),
      );
      const name = `batch ${batch}: ${mutants.length} mutants of ${model.adcp?.version}`;
      for (const mutant of mutants) count(mutant, 'mutants');
      if (await check(name, () => tryOut(mutants, base, project, unchanged))) continue;
      for (const mutant of mutants) count(mutant, 'FAILED');
      console.log(mutants.map(({ label }) => `     ${label}`).join('\n'));
    }
  });
}
console.table(counts, [...columns]);
reportChecks();
