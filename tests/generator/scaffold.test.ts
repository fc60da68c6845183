import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { list } from 'tar';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { spec as generatedSpec } from '../../generated/spec.js';
import { runtimeTools } from '../../generator/model/adcp.js';
import { creativeFormWarning, unmetClaims } from '../../runtime/adcp/capabilities/boot-check.js';
import { loadConfig } from '../../generator/config.js';
import { kits } from '../../generator/kits.js';
import { kebabCase, snakeCase } from '../../generator/model/names.js';
import { loadModel } from '../../generator/load/index.js';
import { planProject } from '../../generator/scaffold/plan.js';
import { readLock } from '../../generator/sync/lock.js';
import { adcpTree, cli, readTree, repoRoot, tempFolder, writeTree } from '../support/tree.js';

const { model } = loadModel(adcpTree);
const spec = { ...model.adcp, tools: model.tools };
const names = (tools) => tools.map(({ name }) => name);

test('a specialism gets stubs for its tools, the required ones apart', () => {
  const plan = planProject(spec, ['creative_template', 'creative-template'], false);
  assert.equal(plan.specialisms, ['creative-template']);
  assert.equal(names(plan.requiredStubs), ['build_creative']);
  assert.equal(names(plan.otherStubs), ['list_creative_formats', 'preview_creative']);
  assert.equal(plan.kits, []);
});

test("a specialism that lists no tools gets its protocol's", () => {
  assert.equal(names(planProject(spec, ['sponsored-intelligence'], false).tools), [
    'si_get_offering',
    'si_initiate_session',
    'si_send_message',
    'si_terminate_session',
  ]);
});

test('the seller has stubs only for what another specialism adds, or when asked', () => {
  const alone = planProject(spec, ['sales-non-guaranteed'], false);
  assert.equal([names(alone.kits), alone.tools], [['seller'], []]);
  const mixed = planProject(spec, ['sales-guaranteed', 'audience-sync'], false);
  assert.equal(names(mixed.requiredStubs), ['sync_audiences']);
  const stubs = planProject(spec, ['sales-guaranteed'], true);
  assert.equal(stubs.kits, []);
  assert.ok(names(stubs.requiredStubs).includes('get_media_buy_delivery'));
  assert.throws(
    () => planProject({ ...spec, version: '2.5.3' }, ['sales-guaranteed'], false),
    /--stubs/,
  );
});

test("each kind's tools have a handler in the core, and cover what its specialisms demand", () => {
  const handlers = readdirSync(join(repoRoot, 'agents/handlers'));
  const tools = new Set(kits.flatMap((kit) => kit.tools));
  assert.equal(Array.from(tools, (tool) => `${kebabCase(tool)}.ts`).sort(), handlers.sort());
  for (const kit of kits) {
    const has = (tool) => [...kit.tools, ...runtimeTools].includes(tool);
    const claims = kit.specialisms.map(snakeCase);
    assert.is(unmetClaims({ spec: generatedSpec, handlers: {} }, claims, {}, has), undefined);
  }
});

test('the required part of TODO.md satisfies the boot check, and none of it can be left out', () => {
  for (const id of spec.specialisms.keys()) {
    const { requiredStubs, eitherStubs } = planProject(spec, [id], true);
    const written = names([...requiredStubs, ...eitherStubs.slice(-1)]);
    const definition = { spec: generatedSpec, handlers: {} };
    const unmet = (tools) =>
      unmetClaims(definition, [id], {}, (tool) => [...tools, ...runtimeTools].includes(tool));
    assert.is(unmet(written), undefined, id);
    for (const tool of written) assert.ok(unmet(written.filter((each) => each !== tool)), tool);
  }
});

test('a 3.1 seller that names no form of creatives is asked to', () => {
  const warning = (declared, minor = 1) =>
    creativeFormWarning({ major: 3, minor }, declared, (tool) => tool === 'create_media_buy');
  assert.match(warning({}), 'canonical_creatives');
  assert.is(warning({ media_buy: { features: { canonical_creatives: true } } }), undefined);
  assert.is(warning({}, 2), undefined);
});

test('a refused init leaves nothing behind', () => {
  const files = { 'full/notes.txt': 'mine', 'plain/a.json': '{}' };
  const cwd = writeTree(tempFolder(), files);
  for (const [args, message] of [
    ['full --specialism signal-owned', 'is not empty'],
    ['new/deep --specialism sales-garanteed', 'Did you mean "sales-guaranteed"?'],
    ['new', '--specialism ID'],
    ['new --specialism signal-owned --schemas plain', 'list no AdCP specialisms'],
  ]) {
    const { status, stderr } = cli(['init', ...args.split(' ')], { cwd });
    assert.is(status, 2);
    assert.match(stderr, message);
    assert.equal(readdirSync(cwd).sort(), ['full', 'plain']);
    assert.equal(readTree(cwd), files);
  }
});

test('writes a project that holds its own copy of the package, and keeps its key out of git', () => {
  const cwd = tempFolder();
  const git = (...args) => execFileSync('git', args, { cwd, stdio: 'pipe' }).toString();
  git('init');
  const { status, stderr } = cli(['init', '.', '--specialism', 'signal_owned', '--stubs'], { cwd });
  assert.is(status, 0, stderr);

  const text = (path) => readFileSync(join(cwd, path), 'utf8');
  assert.equal(readdirSync(join(cwd, 'handlers')), ['bridges', 'get-signals.ts']);
  assert.match(text('TODO.md'), '- [ ] [`get_signals`](handlers/get-signals.ts)');
  assert.match(text('.env'), /^ADCP_API_KEYS=buyer:[\da-f]{64}$/m);
  assert.is(statSync(join(cwd, '.env')).mode & 0o077, 0);
  const { earlier, ...pin } = readLock(loadConfig(cwd).lock);
  assert.equal(pin, { ...readLock(loadConfig(repoRoot).lock), lockVersion: 2 });
  assert.equal(
    earlier.map(({ version }) => version),
    ['3.0.25'],
  );

  const tarball = JSON.parse(text('package.json')).devDependencies['adcp-codegen'].replace(
    'file:',
    '',
  );
  const packed = [];
  list({ file: join(cwd, tarball), sync: true, onReadEntry: ({ path }) => packed.push(path) });
  for (const path of ['package.json', 'dist/runtime/index.js', 'dist/runtime/index.d.ts']) {
    assert.ok(packed.includes(`package/${path}`), path);
  }
  const visible = git('ls-files', '--others', '--exclude-standard').split('\n');
  assert.ok(
    [tarball, '.env.example', '.githooks/pre-commit'].every((path) => visible.includes(path)),
  );
  assert.not.ok(visible.some((path) => /^(\.env$|schemas\/cache|\.adcp-)/.test(path)));
  assert.is(cli(['generate', '--check'], { cwd }).status, 0);
});

test('a local tree that was never published is vendored, so that a clone can find it', () => {
  const own = writeTree(tempFolder(), { ...readTree(adcpTree), 'core/mine.json': '{}' });
  const cwd = join(tempFolder(), 'agent');
  const { status, stderr } = cli(['init', cwd, '--specialism', 'signal-owned', '--schemas', own]);
  assert.is(status, 0, stderr);
  for (const folder of [own, join(cwd, 'schemas/cache')]) rmSync(folder, { recursive: true });
  assert.is(cli(['sync'], { cwd }).status, 0);
  assert.ok(existsSync(join(cwd, 'schemas/cache/core/mine.json')));
});

test.run();
