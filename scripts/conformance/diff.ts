// Checks the diff against known changes between real AdCP releases, and every witness against Ajv.
import assert from 'node:assert/strict';
import { loadConfig } from '../../generator/config.js';
import { formatText } from '../../generator/diff/format/text.js';
import { diff } from '../../generator/diff/index.js';
import { bySide, type Sides } from '../../generator/compare/sides.js';
import type { Change, Report } from '../../generator/diff/types.js';
import { loadModel } from '../../generator/load/index.js';
import { sdkTree } from '../peers.js';
import { tempFolder } from '../scratch.js';
import { ajvFor, rawSchemas } from '../validators/ajv.js';

const versions = ['v2.5', '3.0', '3.1', '3.2.0-beta.5'] as const;
const screenLines = 24;

function compare(labels: Sides<string>): Promise<Report> {
  const sources = bySide((side) => ({ folder: sdkTree(labels[side]), label: labels[side] }));
  return diff(sources, loadConfig(tempFolder()));
}

/** Ajv's verdict on a tool's message in one version. */
function judgeOf(version: string) {
  const { model } = loadModel(sdkTree(version));
  const validatorOf = ajvFor(rawSchemas(sdkTree(version), model));
  return (name: string, direction: Change['direction'], payload: unknown) => {
    const tool = model.tools.find((it) => it.name === name);
    assert.ok(tool, `${version} has no ${name}`);
    return validatorOf(tool[direction].path)(payload);
  };
}

const judges = new Map<string, ReturnType<typeof judgeOf>>(versions.map((it) => [it, judgeOf(it)]));

async function checked(labels: Sides<string>): Promise<Change[]> {
  const report = await compare(labels);
  let witnessCount = 0;
  for (const { witnesses, direction, path } of report.changes) {
    for (const { of, acceptedBy, payload } of witnesses) {
      assert.deepEqual(
        bySide((side) => judges.get(labels[side])?.(of, direction, payload)),
        bySide((side) => side === acceptedBy),
        `Ajv disagrees with the witness for ${of} ${direction} ${path}: ${JSON.stringify(payload)}`,
      );
      witnessCount++;
    }
  }
  const [summary = ''] = formatText(report).split('\n\n');
  assert.ok(summary.split('\n').length <= screenLines, 'The summary is longer than a screen.');
  assert.ok(witnessCount > 0, 'No change has a witness.');
  console.log(`${summary}\nAjv agrees with all ${witnessCount} witnesses.\n`);
  return report.changes;
}

function kindsAt(changes: Change[], tool: string, direction: Change['direction'], path: string) {
  return changes
    .filter((change) => change.direction === direction)
    .filter(({ places }) => places.some((place) => place.of === tool && place.path === path))
    .map(({ kind, renamedTo }) => (renamedTo ? `${kind} to ${renamedTo}` : kind));
}

await checked({ old: 'v2.5', new: '3.0' });

const to31 = await checked({ old: '3.0', new: '3.1' });
const governance = kindsAt.bind(null, to31, 'check_governance');
assert.deepEqual(governance('response', 'status'), ['field-renamed to verdict']);
assert.deepEqual(governance('response', 'verdict'), ['required-field-added']);
assert.deepEqual(governance('request', 'human_approval'), ['field-removed']);

const to32 = await checked({ old: '3.1', new: '3.2.0-beta.5' });
const removed = to32.filter(({ kind }) => kind === 'tool-removed').flatMap(({ tools }) => tools);
assert.deepEqual(removed, ['creative_approval']);
assert.deepEqual(kindsAt(to32, 'provide_performance_feedback', 'request', 'media_buy_id'), []);

for (const version of versions) {
  assert.deepEqual((await compare({ old: version, new: version })).changes, []);
}
console.log('The known changes are found, and each tree against itself is empty.');
