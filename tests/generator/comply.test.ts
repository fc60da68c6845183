import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { judge } from '../../generator/comply/judge.js';
import { loopbackOnly } from '../../generator/comply/loopback.js';
import { raiseRecord, readRecord } from '../../generator/comply/record.js';
import { formatVerdict } from '../../generator/comply/report.js';
import { pickRelease } from '../../generator/comply/runner.js';
import { tempFolder } from '../../scripts/scratch.js';

const steps = [
  { step_id: 'look', passed: true },
  { step_id: 'buy', task: 'create', request: { payload: { id: 1 } }, response: { sold: false } },
  { step_id: 'pause', passed: true, skipped: true, skip_reason: 'missing_tool' },
];
const board = { storyboard_id: 'family/board', passed_count: 2, phases: [{ steps }] };
const clean = { completeness: 'complete', summary: { headline: 'Done', steps_passed: 2 } };
const verdict = (changes, least = 0, storyboards = [board]) =>
  judge({ assessment: { ...clean, ...changes }, storyboards }, least);
const failing = (storyboard_id, step_id, error) => ({
  failures: [{ storyboard_id, step_id, error }],
});

test('skipped steps are counted apart, and listed with their reasons on request', () => {
  assert.match(formatVerdict(verdict({})), /^family\/board +2 +- +- +1$/m);
  const listing = 'Skipped: family/board pause\n  missing_tool';
  assert.not.match(formatVerdict(verdict({})), listing);
  assert.match(formatVerdict(verdict({}), { skipped: true }), listing);
});

test('a run fails when fewer steps pass than before', () => {
  assert.is(verdict({}, 2).isPass, true);
  assert.is(verdict({}, 3).isPass, false);
});

test('a failed step fails the run, and is shown with its reason, request and reply', () => {
  const failed = verdict(failing('family/board', 'buy', 'No such product'));
  assert.is(failed.isPass, false);
  assert.match(
    formatVerdict(failed, { verbose: true }),
    'FAILED: family/board buy\n  No such product\n  Request to create: {"id":1}\n  Reply: {"sold":false}',
  );
});

test('an excepted step counts when it fails in another way', () => {
  const step = (error) => verdict(failing('webhook_emission', 'fetch_brand_json', error));
  assert.is(step('identity.brand_json_url missing from the capabilities').isPass, true);
  assert.is(step('brand.json fetch returned HTTP 500').isPass, false);
});

test('a step is not excepted for an agent that has the tool to pass it', () => {
  const failure = failing('webhook_emission', 'assert_synchronous_completion_handled', 'got []');
  const serving = (tool) => verdict({ ...failure, agent_profile: { tools: [tool] } });
  assert.is(serving('get_signals').isPass, true);
  assert.is(serving('get_products').isPass, false);
});

test('a step is not excepted for an agent that claims the feature under test', () => {
  const id = 'creative/evaluator_auth';
  const failure = failing(id, 'get_capabilities', 'It did not resolve to a usable value');
  const claiming = (supports_evaluator) => {
    const response = { creative: { supports_evaluator } };
    const step = { step_id: 'get_capabilities', request: { payload: {} }, response };
    return verdict(failure, 0, [{ storyboard_id: id, phases: [{ steps: [step] }] }]);
  };
  assert.is(claiming(false).isPass, true);
  assert.is(claiming(true).isPass, false);
});

test('a run that is cut short, passes nothing or breaks an invariant fails', () => {
  const assertions = [{ passed: false, scope: 'storyboard', description: 'No secret is echoed' }];
  assert.is(verdict({ completeness: 'timed_out' }).isPass, false);
  assert.is(verdict({ summary: { headline: 'Agent unreachable' } }).isPass, false);
  assert.is(verdict({}, 0, [{ ...board, assertions }]).isPass, false);
});

test('a version gets the storyboards of its own line, final ones first', () => {
  const releases = ['3.0.25', '3.1.0-beta.7', '3.1.18', '3.2.0-beta.5'];
  const picks = ['3.0', '3.1.19', '3.1.0-beta.7', '3.2.11', '3.10', '3', 'x'].map((version) =>
    pickRelease(releases, version),
  );
  const none = [undefined, undefined, undefined];
  assert.equal(picks, ['3.0.25', '3.1.18', '3.1.0-beta.7', '3.2.0-beta.5', ...none]);
});

test('the record is read as editors save it, keeps other runs, and must hold counts', () => {
  const root = tempFolder();
  writeFileSync(join(root, 'comply.json'), '\uFEFF{\r\n  "mcp": 351\r\n}\r\n');
  raiseRecord(root, 'a2a', 7);
  assert.equal(readRecord(root), { mcp: 351, a2a: 7 });
  writeFileSync(join(root, 'comply.json'), '{ "mcp": "351" }');
  assert.throws(() => readRecord(root), /comply\.json.*step counts/);
});

test('the guard lets only loopback hosts through to the connector and the resolver', () => {
  // The real connector and resolver are replaced before the guard loads, so nothing is opened.
  const script = `
    import dns from 'node:dns';
    import net from 'node:net';
    const passed = [];
    net.Socket.prototype.connect = function ([{ host }]) { passed.push(host); return this; };
    dns.lookup = dns.promises.lookup = async (host) => passed.push('lookup ' + host);
    await import(${JSON.stringify(loopbackOnly[1])});
    for (const host of ['127.0.0.1', 'localhost', '::1', 'buyer.example', '127.example', '192.0.2.1']) {
      net.connect(443, host).on('error', () => {});
    }
    for (const host of ['localhost', 'buyer.example']) {
      dns.lookup(host, () => {});
      await dns.promises.lookup(host).catch(() => {});
    }
    console.log(passed.join());`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script]);
  assert.is(String(output).trim(), '127.0.0.1,localhost,::1,lookup localhost,lookup localhost');
});

test.run();
