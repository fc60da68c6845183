// Reading signals.json.
import assert from 'node:assert/strict';
import { unwatchFile, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { followSignals } from 'adcp-codegen/agents/signals/catalogue';
import { test } from './harness.js';
import { eventually } from './outside.js';
import { folder } from './support.js';
import { ids, load, written } from './signals-agent.js';

test('signals.json: each mistake is named with its place', () => {
  const [first, second] = written.signals;
  for (const [value, message] of [
    [[], /must be an object with signals/],
    [
      { signals: [{ ...first, contries: ['US'], countries: undefined }] },
      /json:\d+:\d+: \/signals\/0\/contries .*Did you mean countries/,
    ],
    [
      { signals: [first, { ...second, coverage_percentage: 140 }] },
      /\/signals\/1\/coverage_percentage/,
    ],
    [
      { signals: [first, { ...second, signal_ref: first.signal_ref }] },
      /\/signals\/1\/signal_ref is already in use/,
    ],
    [{ signals: [{ ...first, deployments: [] }] }, /deployments is filled in for you/],
    [{ signals: [first], destinations: [{ type: 'platform' }] }, /\/destinations\/0/],
  ]) {
    assert.throws(() => load(value), message);
  }
});

test('signals.json: a change is served, and a mistake is not', async (t) => {
  t.mock.method(console, 'error', () => {});
  const path = join(folder, 'followed.json');
  writeFileSync(path, JSON.stringify(written));
  const outcomes = [];
  const served = followSignals(path, ['signal-owned'], (mistake) => outcomes.push(mistake));
  t.after(() => unwatchFile(path));
  // The first look at the file is made on another thread, so write until a change is seen.
  await eventually(() => {
    writeFileSync(path, JSON.stringify({ signals: written.signals.slice(0, 3) }));
    return outcomes.length;
  });
  writeFileSync(path, '{');
  assert.match(await eventually(() => outcomes.at(-1)), /not valid JSON/);
  assert.deepEqual(ids(served), ['subscribers']);
});
