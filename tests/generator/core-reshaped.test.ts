// A seller on a spec whose schemas were moved, inlined, reworded and given new rules.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { declaredAt } from '../../agents/base/declared.js';
import * as core from '../../agents/spec/index.js';
import { loadConfig } from '../../generator/config.js';
import { counterparts } from '../../generator/core/counterparts.js';
import { differencesIn, loadWithKits } from '../../generator/core/index.js';
import { loadModelFromFiles } from '../../generator/load/index.js';
import { object, project } from '../support/project.js';
import { adcpTree } from '../support/tree.js';

const seller = project({}, { seller: true, tools: [], descriptions: false });
const spec = join(seller.root, 'spec');
cpSync(adcpTree, spec, { recursive: true, filter: (path) => !path.includes('.releases') });

function edit(path, change) {
  const schema = JSON.parse(seller.read(`spec/${path}`));
  change(schema.properties, schema);
  seller.write({ [`spec/${path}`]: schema });
}

/** Deletes a file, and puts what `change` makes of its schema in place of each reference to it. */
function replace(path, change) {
  const { $id, $schema: _dialect, ...schema } = JSON.parse(seller.read(`spec/${path}`));
  const other = change(schema);
  rmSync(join(spec, path));
  const files = readdirSync(spec, { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((it) => it.endsWith('.json'))) {
    const text = seller.read(`spec/${file}`);
    if (!text.includes(`"${$id}"`)) continue;
    const changed = JSON.parse(text, (_key, value) => (value?.$ref === $id ? other : value));
    seller.write({ [`spec/${file}`]: changed });
  }
}

const when = (key, value, consequence) => {
  // oxlint-disable-next-line unicorn/no-thenable
  return { if: { properties: { [key]: { const: value } }, required: [key] }, then: consequence };
};

edit('core/pagination-response.json', (fields, schema) => {
  fields.cursor.maxLength = 4;
  fields.pages_left = { type: 'integer' };
  schema.allOf = [when('has_more', true, { required: ['pages_left'] })];
});
edit('core/package.json', (fields, schema) => {
  fields.paused_by = { type: 'string' };
  fields.orbit = { type: 'string' };
  schema.allOf = [
    when('paused', true, { required: ['paused_by'] }),
    when('pacing', 'geostationary', { required: ['orbit'] }),
  ];
});
edit('media-buy/package-request.json', (fields) => {
  fields.product_id = { type: 'integer' };
  fields.impressions = { type: 'string' };
  fields.bid_price = { anyOf: [{ ...fields.bid_price, maximum: 5 }, fields.bid_price] };
});
edit('core/brand-ref.json', (fields) => (fields.domain.maxLength = 99));
edit('core/pagination-request.json', (fields) => (fields.max_results.default = 20));
edit('pricing-options/cpm-option.json', (fields) => (fields.fixed_price = { type: 'string' }));
edit('core/start-timing.json', (_fields, schema) => {
  schema.anyOf = schema.oneOf.toReversed();
  delete schema.oneOf;
});
edit('manifest.json', (_fields, { tools, specialisms }) => {
  delete tools.list_creatives;
  for (const each of Object.values(specialisms))
    each.entry_point_tools = each.entry_point_tools?.filter((it) => it !== 'list_creatives');
});
replace('enums/account-status.json', (schema) => schema);
replace('core/product.json', (schema) => schema);
replace('core/account-ref.json', (schema) => {
  seller.write({ 'spec/account/payer.json': schema });
  return { $ref: '/schemas/3.1.18/account/payer.json' };
});

const config = loadConfig(seller.root);
const { differences } = differencesIn(loadWithKits(config).model, config);

function verdict(name) {
  const { level = 'allows', says = [] } = differences.find((it) => it.name === name) ?? {};
  return `${level}: ${[...says].join('; ')}`;
}

await seller.generate();
await import(join(seller.root, 'generated/seller/spec.ts'));

test('a schema in a file of another name still checks values, and gives rules their type', () => {
  assert.ok(core.isAccountRef({ account_id: 'a' }));
  assert.not.ok(core.isAccountRef({ account_id: 1 }));
  assert.match(seller.read('generated/seller/spec.ts'), 'AccountRef: Payer;');
});

test('so does one that was inlined', () => {
  assert.ok(core.isAccountStatus('suspended'));
  assert.not.ok(core.isAccountStatus('asleep'));
  const pointers = core.validateProduct({ product_id: 'p', name: 1 }).map((it) => it.pointer);
  assert.ok(pointers.includes('/name') && !pointers.includes('/product_id'));
});

test('a schema that the spec never had is not found in the one that holds its place', () => {
  assert.not.match(seller.read('generated/seller/spec.ts'), 'canonical-media-buy-action');
});

test("a moved schema is not taken for another with its file's name", () => {
  const modelWith = (path) => {
    const files = {
      'act-request.json': object({ action: { $ref: path } }),
      'act-response.json': object(),
      [path]: object({ kind: { $ref: '../enums/action.json' } }),
      'enums/action.json': { enum: ['pause'] },
    };
    return loadModelFromFiles(files, {}).model;
  };
  for (const path of ['shared/action.json', 'shared/step.json']) {
    const found = counterparts(modelWith('core/action.json'), modelWith(path));
    assert.is(found.get('core/action.json').file, path);
  }
});

test('an inlined schema is not taken for a part of it that has its name', () => {
  const actionOn = ($ref) => ({ allOf: [{ $ref }], required: ['kind'] });
  const base = object({ kind: { type: 'string' } }, []);
  const modelOf = (action, others) => {
    const tool = { 'act-request.json': object({ action }), 'act-response.json': object() };
    return loadModelFromFiles({ ...tool, ...others }, {}).model;
  };
  const old = modelOf(
    { $ref: 'action.json' },
    { 'action.json': actionOn('base.json'), 'base.json': base },
  );
  const later = modelOf(actionOn('action-base.json'), { 'action-base.json': base });
  assert.is(counterparts(old, later).get('action.json').pointer, '/properties/action');
});

test("a document is trimmed by the core's own reply if the spec lacks the tool", () => {
  const { fields } = core.listCreatives.response;
  assert.equal(declaredAt(fields, ['creatives'], { name: 'a', stray: 1 }), { name: 'a' });
});

test('a reworded union is no news', () => {
  assert.is(verdict('CreateMediaBuyRequest.start_time'), 'allows: ');
  assert.is(verdict('PackageRequest.bid_price'), 'allows: ');
});

test('a rule that needs a new field is a decision only where the core can meet its condition', () => {
  assert.match(verdict('Package.paused_by'), /^blocks: .*paused is true.*never writes it/);
  assert.is(verdict('Package.orbit'), 'allows: ');
  assert.match(verdict('PaginationResponse.pages_left'), /^tells: .*is not sent/);
});

test('a new bound on a reply is told, unless requests have it too', () => {
  assert.match(verdict('PaginationResponse.cursor'), /^tells: .*maxLength 4.*is not sent/);
  assert.not.match(verdict('BrandRef.domain'), /is not sent/);
  assert.ok(differences.find(({ name }) => name === 'BrandRef.domain').response.size > 0);
});

test('a reply goes without what breaks a new bound or rule, and keeps any other fault', () => {
  const fitted = (pagination) =>
    core.getMediaBuys.response.fit({ media_buys: [], pagination }).pagination;
  assert.equal(fitted({ has_more: false, cursor: 'too long' }), { has_more: false });
  assert.is(fitted({ has_more: true }), undefined);
  const mistaken = { has_more: false, total_count: -1 };
  assert.equal(fitted(mistaken), mistaken);
});

test('a reply never goes without an item that reports an error', () => {
  const errors = [{ code: 'INVALID_REQUEST', message: 'No.' }];
  const failed = { brand: { domain: 'a.example' }, operator: 'a.example', errors };
  const reply = { accounts: [{ ...failed, action: 'unsayable', status: 'rejected' }] };
  assert.equal(core.syncAccounts.response.fit(reply).accounts[0].errors, errors);
});

test('another type or default for what the core reads is a decision', () => {
  assert.match(verdict('PackageRequest.product_id'), /^blocks: .*all that the core reads/);
  assert.match(verdict('PackageRequest.impressions'), /^asks: .*all that the core reads/);
  assert.match(verdict('PaginationRequest.max_results'), /^asks: .*default 20, was 50/);
  assert.match(verdict('CpmOption.fixed_price'), /^blocks: .*your catalogue must keep/);
});

test.run();
