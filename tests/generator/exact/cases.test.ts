import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { pruneUndeclared } from '../../../runtime/fields/index.js';
import { object } from '../../support/project.js';
import { repoRoot } from '../../support/tree.js';
import { moreCases } from './more-cases.js';
import { rule, text, Workbench } from './workbench.js';

const folder = join(repoRoot, 'tests/fixtures/cases');
const cases = {
  ...Object.fromEntries(
    readdirSync(folder).map((file) => [file, JSON.parse(readFileSync(join(folder, file), 'utf8'))]),
  ),
  ...moreCases,
};

const bench = new Workbench();
const trials = new Map();
let neverBoth;

test.before(async () => {
  for (const [name, { files, valid, typeErrors }] of Object.entries(cases)) {
    const tree = await bench.add(files);
    trials.set(name, { tree, valid: valid.map(tree.assign), wrong: typeErrors.map(tree.assign) });
  }
  const exclusion = rule({ required: ['a'] }, { not: { required: ['b'] } });
  const tree = await bench.add({
    'root.json': { ...object({ a: text, b: text }, []), ...exclusion },
  });
  neverBoth = ['{ a?: string }', '{ b?: string }', '{ a: string; b: string }'].map(tree.assignType);
});

test('the types of every case compile', () => {
  assert.is(bench.compile(), '');
});

test('of two keys that exclude each other, either may be optional in what is given', () => {
  const [first, second, both] = neverBoth.map((errorOf) => errorOf());
  assert.equal([first, second], ['', '']);
  assert.match(both, /^TS2/);
});

for (const [name, { valid, typeErrors, undeclared = [] }] of Object.entries(cases)) {
  test(name, () => {
    const trial = trials.get(name);
    for (const [index, value] of valid.entries()) {
      const text = JSON.stringify(value);
      assert.ok(trial.tree.isValid(value), `${text} is not valid`);
      assert.is(trial.valid[index](), '', `${text} does not compile`);
      assert.equal(pruneUndeclared(trial.tree.table, value).undeclared, []);
    }
    for (const [index, value] of typeErrors.entries()) {
      assert.match(trial.wrong[index](), /^TS2/, `${JSON.stringify(value)} compiles`);
    }
    for (const [value, pointer] of undeclared) {
      const found = pruneUndeclared(trial.tree.table, value).undeclared.map((each) => each.pointer);
      assert.equal(found, [pointer]);
    }
  });
}

test.run();
