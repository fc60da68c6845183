import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadConfig } from '../../generator/config.js';
import { bindCore, differencesIn, loadWithKits } from '../../generator/core/index.js';
import { emitReference } from '../../generator/core/reference.js';
import { reviewCore } from '../../generator/core/review.js';
import { coreSources } from '../../generator/core/source.js';
import { seal } from '../../generator/handlers/seal.js';
import { repoRoot } from '../../scripts/peers.js';
import { project } from '../support/project.js';

const seller = project({}, { seller: true, tools: [], descriptions: false });
const filter = (path) => !path.includes('.releases');
cpSync(join(repoRoot, 'schemas/cache'), join(seller.root, 'spec'), { recursive: true, filter });

function edit(path, change) {
  const schema = JSON.parse(seller.read(`spec/${path}`));
  change(schema);
  seller.write({ [`spec/${path}`]: schema });
}

edit('media-buy/package-request.json', (it) => (it.properties.carbon_cap = { type: 'number' }));
edit('enums/pacing.json', (it) => it.enum.push('back_loaded'));
edit('core/pagination-response.json', ({ properties, required }) => {
  properties.has_more_pages = properties.has_more;
  delete properties.has_more;
  required.splice(0, 1, 'has_more_pages');
});
// 3.2 has a like name, which is no reason to take this for a renaming.
edit('media-buy/create-media-buy-request.json', (it) => {
  it.properties.budget_cap = { type: 'number' };
});
edit('manifest.json', (it) => {
  it.adcp_version = '3.1.99';
  const demanded = ['comply_test_controller', 'list_tasks', 'sync_catalogs'];
  it.specialisms.sales_guaranteed.entry_point_tools.push(...demanded);
});

const config = loadConfig(seller.root);
const loaded = loadWithKits(config);
const { facts, stubs } = bindCore(loaded, config, { handlersPath: '../handlers', outPath: '..' });
const warningsOf = (review) => review.warnings.map(({ message }) => message).join('\n');

test('what is new is listed, and only a real decision is asked for, once', () => {
  const asked = () => warningsOf(reviewCore(facts, stubs, config));
  assert.match(asked(), /PackageRequest\.carbon_cap .* is new to the core/);
  assert.match(asked(), /PackageRequest\.pacing .* can now be "back_loaded"/);
  assert.match(asked(), /CreateMediaBuyRequest\.budget_cap .* is new to the core/);
  const decision = "'PaginationResponse.has_more': { renamedTo: 'has_more_pages' }";
  assert.equal(asked().match(/(?<=does not start.*Write: ).*/g), [decision]);

  seller.write({
    'handlers/bridges/core.ts': `export default { ${decision}, 'Package.paceing': 'ignored' };`,
  });
  assert.not.match(asked(), /does not start/);
  assert.match(asked(), /Package\.paceing is no difference/);
});

test('a field that the core demands by a rule is a decision once it is gone', () => {
  edit('media-buy/package-request.json', (it) => {
    delete it.properties.budget;
    delete it.properties.carbon_cap;
    it.required = it.required.filter((key) => key !== 'budget');
  });
  const { differences } = differencesIn(loadWithKits(config).model, config);
  assert.is(differences.find(({ name }) => name === 'PackageRequest.budget').level, 'blocks');
});

test('a tool that a specialism newly needs gets a stub, and is not demanded', () => {
  assert.equal(facts.wanted, [{ tool: 'sync_catalogs', specialism: 'sales_guaranteed' }]);
  assert.ok(loaded.model.tools.some((it) => it.name === 'sync_catalogs' && it.hasHandler));
  const { requiredTools } = loaded.model.adcp.specialisms.get('sales_guaranteed');
  assert.not.match(requiredTools.join(), /comply|list_tasks|sync_catalogs/);
});

test('a spec that is newer than any tested is said to be', () => {
  const on = (version) => warningsOf(reviewCore({ ...facts, version }, stubs, config));
  assert.match(on('3.2.12'), /3\.2\.12 is newer than/);
  assert.match(on('3.3.0-beta.1'), /is newer than/);
  assert.not.match(on('3.2.11'), /is newer than/);
});

test('a new way to buy stays off while it would get round an edited handler', () => {
  const text = "import core from 'core';\nimport { buyProducts } from 'tool';\n.implement(";
  const buy = { tool: 'buy_products', module: 'buy-products', exportName: 'buyProducts', text };
  const review = () => reviewCore(facts, [buy], config);
  seller.write({ 'handlers/create-media-buy.ts': seal('// Ours.\n', '') });
  assert.is(review().stubs[0], buy);

  appendFileSync(join(seller.root, 'handlers/create-media-buy.ts'), '// Needs a PO number.\n');
  const held = review().stubs[0].text;
  assert.match(held, /^export default buyProducts\.stub\(.*\n +throw /m);
  seller.write({ 'handlers/buy-products.ts': seal(held, held) });
  assert.is(review().stubs[0].text, held);
  assert.match(warningsOf(review()), /buy_products is off until you decide/);

  // One that buyers already use stays on.
  seller.write({ 'handlers/buy-products.ts': seal(text, text) });
  assert.is(review().stubs[0], buy);
  assert.match(warningsOf(review()), /Buyers who use buy_products would get round/);
  rmSync(join(seller.root, 'handlers'), { recursive: true });
});

test("a changed rule of the core changes one line of the project's files, which names it", () => {
  const linesOf = (sources) => emitReference(sources).flatMap(([, text]) => text.split('\n'));
  const sources = coreSources();
  const before = linesOf(sources);
  sources.set('buys/status.ts', `${sources.get('buys/status.ts')}changed();\n`);
  const changed = linesOf(sources).filter((line, index) => line !== before[index]);
  assert.match(changed.join('\n'), /^\/\/ \w{8} {2}buys\/status\.ts: statusAt$/);
  assert.ok(before.some((line) => line.includes('checkPrice(line')));
});

test.run();
