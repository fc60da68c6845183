import { execFileSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { judge } from '../../templates/project/scripts/comply/judge.js';
import { LOOPBACK_ONLY } from '../../templates/project/scripts/comply/seller.js';
import { summarise } from '../../templates/project/scripts/comply/storyboards.js';

const steps = [{ passed: true }, { passed: true }, { passed: true, skipped: true }];
const clean = {
  completeness: 'complete',
  summary: { headline: 'Done', steps_passed: 2, steps_skipped: 1 },
  tracks: [{ scenarios: [{ scenario: 'family/board/phase', steps }] }],
  observations: [],
};
const verdict = (changes, least = 0) => judge(summarise({ ...clean, ...changes }), least);
const failing = (storyboard_id, step_id, error) => ({
  failures: [{ storyboard_id, step_id, error }],
});

test('a skipped step does not count as passed', () => {
  assert.match(verdict({}).report, /^family\/board +2 +- +- +1$/m);
});

test('a run fails when fewer steps pass than before', () => {
  assert.is(verdict({}, 2).isPass, true);
  assert.is(verdict({}, 3).isPass, false);
});

test('a failed step fails the run, and is shown with its reason', () => {
  const { isPass, report } = verdict(failing('family/board', 'buy', 'No such product'));
  assert.is(isPass, false);
  assert.match(report, 'FAILED: family/board buy\n  No such product');
});

test('an excepted step counts when it fails in another way', () => {
  const step = (error) => verdict(failing('webhook_emission', 'fetch_brand_json', error));
  assert.is(step('identity.brand_json_url missing from the capabilities').isPass, true);
  assert.is(step('brand.json fetch returned HTTP 500').isPass, false);
});

test('a run that is cut short, passes nothing or breaks an invariant fails', () => {
  const source = { kind: 'storyboard', code: 'storyboard-assertion-failed', storyboard_id: 'a' };
  assert.is(verdict({ completeness: 'timed_out' }).isPass, false);
  assert.is(verdict({ summary: { headline: 'Agent unreachable' } }).isPass, false);
  assert.is(verdict({ observations: [{ source, evidence: {} }] }).isPass, false);
});

test('the guard lets only loopback hosts through to the connector', () => {
  // The real connector is replaced before the guard loads, so nothing is opened.
  const script = `
    import net from 'node:net';
    const passed = [];
    net.Socket.prototype.connect = function ([{ host }]) { passed.push(host); return this; };
    await import(${JSON.stringify(LOOPBACK_ONLY[1])});
    for (const host of ['127.0.0.1', 'localhost', '::1', 'buyer.example', '127.example', '192.0.2.1']) {
      net.connect(443, host).on('error', () => {});
    }
    console.log(passed.join());`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script]);
  assert.is(String(output).trim(), '127.0.0.1,localhost,::1');
});

test.run();
