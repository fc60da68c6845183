import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadConfig } from '../../../generator/config.js';
import { formatMarkdown } from '../../../generator/diff/format/markdown.js';
import { formatText } from '../../../generator/diff/format/text.js';
import { diff } from '../../../generator/diff/index.js';
import { cli, tempFolder, writeTree } from '../../support/tree.js';
import { changesBetween, number, object, string, treeWith } from './support.js';

const cwd = tempFolder();
writeTree(join(cwd, 'v1'), treeWith('request', object({ budget: number, note: string })));
writeTree(join(cwd, 'v2'), treeWith('request', object({ budget: number }, ['budget'])));
writeTree(join(cwd, 'v3'), treeWith('request', object({ budget: number })));

test('the text report opens with a summary, and exits 0', () => {
  const { status, stdout } = cli(['diff', 'v1', 'v2'], { cwd });
  assert.is(status, 0);
  assert.match(stdout, /^v1 -> v2: 2 changes\n +1 {2}Breaking .*\n +1 {2}Undecided/);
  assert.match(stdout, '* run request: budget is now required\n    breaks existing buyers');
  assert.match(stdout, 'only the old version accepts: {}');
});

test('--fail-on breaking exits 1, after printing the JSON', () => {
  const args = ['diff', 'v1', 'v2', '--format', 'json', '--fail-on', 'breaking'];
  const { status, stdout } = cli(args, { cwd });
  assert.is(status, 1);
  assert.equal(
    JSON.parse(stdout).changes.map((it) => [it.kind, it.tools, it.direction, it.path, it.breaking]),
    [
      ['made-required', ['run'], 'request', 'budget', true],
      ['field-removed', ['run'], 'request', 'note', 'unknown'],
    ],
  );
});

test('an undecided change fails only --fail-on unknown', () => {
  const status = (level) => cli(['diff', 'v1', 'v3', '--fail-on', level], { cwd }).status;
  assert.equal([status('breaking'), status('unknown')], [0, 1]);
});

test('a mistyped format gets the nearest one', () => {
  const { status, stderr } = cli(['diff', 'v1', 'v2', '--format', 'markdwon'], { cwd });
  assert.is(status, 2);
  assert.match(stderr, '"markdwon" is not a value of --format. Did you mean "markdown"?');
});

test("a schema's text cannot move the cursor or become markup", () => {
  const [key, value] = ['`\u001b[2J\n# x', '<img src=x> @someone [a](b)'];
  const tree = (values) => treeWith('request', object({ [key]: { enum: values } }));
  const report = { old: 'a', new: 'b', changes: changesBetween(tree([1, value]), tree([1])) };
  assert.not.match(formatText(report), '\u001b[2J');
  const outsideCode = formatMarkdown(report).replaceAll(/`` .*? ``/g, '');
  assert.match(outsideCode, String.raw`\<img src=x\> @&#8203;someone \[a\](b)`);
  assert.not.match(outsideCode, /^# x|`/m);
});

test('error codes and the tools that a specialism requires', async () => {
  const release = (version, codes, required) => {
    const entry = { request_schema: 'run-request.json', response_schema: 'run-response.json' };
    const manifest = {
      adcp_version: version,
      tools: { run: entry },
      error_codes: Object.fromEntries(codes.map(([code, recovery]) => [code, { recovery }])),
      specialisms: { audit: { protocol: 'governance', entry_point_tools: required } },
    };
    const files = treeWith('request', object(), { 'manifest.json': manifest });
    return { folder: writeTree(tempFolder(), files), label: 'a folder' };
  };
  const sources = {
    old: release(
      '9.0.0',
      [
        ['GONE', 'terminal'],
        ['BUSY', 'terminal'],
      ],
      [],
    ),
    new: release(
      '9.1.0',
      [
        ['BUSY', 'transient'],
        ['FRESH', 'terminal'],
      ],
      ['run'],
    ),
  };
  const report = await diff(sources, loadConfig(cwd));
  assert.equal([report.old, report.new], ['9.0.0', '9.1.0']);
  assert.equal(
    report.changes.map(({ kind, name, breaking }) => `${kind} ${name} ${breaking}`),
    [
      'error-code-removed GONE unknown',
      'error-recovery-changed BUSY unknown',
      'required-tool-added audit unknown',
      'error-code-added FRESH false',
    ],
  );
});

test('a very long witness is cut short, except in JSON', async () => {
  const [old, current] = [60_000, 50_000].map((maxLength) => {
    const tree = treeWith('request', object({ note: { ...string, maxLength } }));
    return { folder: writeTree(tempFolder(), tree), label: String(maxLength) };
  });
  const report = await diff({ old, new: current }, loadConfig(cwd));
  assert.is(report.changes[0].witnesses[0].payload.note.length, 50_001);
  for (const text of [formatText(report), formatMarkdown(report)]) {
    assert.ok(text.length < 1000 && text.includes('cut short'), text);
  }
});

test.run();
