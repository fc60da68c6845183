import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compareModels } from '../../../generator/diff/changes.js';
import { fieldTableOf } from '../../../generator/emit/fields/index.js';
import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { loadModel } from '../../../generator/load/index.js';
import { inPlace, reachableDocuments } from '../../../generator/model/graph.js';
import { derive } from '../../../generator/sample/atoms.js';
import { withField, withItem } from '../../../generator/sample/goals.js';
import { smallestValue } from '../../../generator/sample/index.js';
import { pruneUndeclared } from '../../../runtime/fields/index.js';
import { isRecord, pointerKeys } from '../../../runtime/json.js';
import { adcpTree } from '../../support/tree.js';
import { edits } from './edits.js';
import { modelOf, treeWith } from './support.js';

const { model } = loadModel(adcpTree);
const numRuns = Number(process.env.DIFF_EDITS ?? 80);
const oddValues = [null, true, 0, -1, 1.5, 3, 41, '', 'x', 'added', 'A-1', 'x'.repeat(41), [], {}];

/** Wanders from a root into fields, items, arms and conditions. */
function wander(root, pick) {
  const trail = [{ node: root }];
  for (let length = pick([0, 1, 2, 3, 4, 5, 6, 7, 8]); length > 0; length--) {
    const { node } = trail.at(-1);
    const next = pick([
      ...inPlace(node).map((child) => ({ node: child })),
      ...[...(node.properties ?? [])].map(([key, child]) => ({ node: child, key })),
      ...(node.items ? [{ node: node.items, key: 0 }] : []),
    ]);
    if (next) trail.push(next);
  }
  return trail;
}

/** A payload that has a value at the trail's end, and fits its arms if `takesArms`. */
function reaching(trail, takesArms) {
  const [{ node: root }] = trail;
  const goal = trail.reduceRight(
    (inner, { node, key }) => {
      const here = derive(root, { allOf: takesArms ? [node, inner] : [inner] });
      if (key === undefined) return here;
      return key === 0 ? withItem(0, here) : withField(key, here);
    },
    derive(root, {}),
  );
  return smallestValue(derive(root, { allOf: [root, goal] }));
}

function variations(value, node) {
  const all = [value, ...oddValues, ...(node.enum ?? [])];
  if (Array.isArray(value)) {
    const item = value[0] ?? (node.items && smallestValue(node.items)) ?? 0;
    all.push([item], [item, item], Array(6).fill(item));
  }
  if (!isRecord(value)) return all;
  for (const key of Object.keys(value)) {
    all.push(Object.fromEntries(Object.entries(value).filter(([other]) => other !== key)));
  }
  for (const [key, schema] of node.properties ?? []) {
    all.push({ ...value, [key]: smallestValue(schema) ?? null });
  }
  return [...all, { ...value, added: 'x' }];
}

function payloadsAlong(trail) {
  const keys = trail.flatMap(({ key }) => key ?? []);
  const vary = (value, [key, ...rest]) => {
    if (key === undefined) return variations(value, trail.at(-1).node);
    return vary(value[key], rest).map((inner) =>
      key === 0 ? value.with(0, inner) : { ...value, [key]: inner },
    );
  };
  const starts = [reaching(trail, true), reaching(trail, false)];
  return starts.flatMap((start) => (start === undefined ? [] : vary(start, keys)));
}

/** The message as the only one of a tree, before and after one edit at `place`. */
function edited(document, direction, place, pick) {
  const entries = [...reachableDocuments([document])].map(({ path }) => {
    return [path, JSON.parse(readFileSync(join(adcpTree, path), 'utf8'))];
  });
  const files = treeWith(direction, { $ref: document.path }, Object.fromEntries(entries));
  const toolOf = (loaded) => ({
    ...loaded,
    tools: loaded.tools.filter(({ name }) => name === 'run'),
  });
  const before = toolOf(modelOf(files));
  const schema = pointerKeys(place.pointer).reduce((it, key) => it?.[key], files[place.file]);
  if (!isRecord(schema)) return undefined;
  while (!pick(Object.values(edits))(schema, pick));
  try {
    return { old: before, new: toolOf(modelOf(files)) };
  } catch (error) {
    // An edit can leave a dangling reference, or a request that is no object.
    if (error.name === 'InputError') return undefined;
    throw error;
  }
}

test('no edit of a real schema changes a verdict and is called safe', () => {
  let changedVerdicts = 0;
  const choices = fc.infiniteStream(fc.noBias(fc.nat()));
  const property = fc.property(fc.noShrink(choices), (stream) => {
    const pick = (items) => items[stream.next().value % items.length];
    const direction = pick(['request', 'response']);
    const document = pick(model.tools)[direction];
    const trail = wander(document.root, pick);
    const place = trail.at(-1).node;
    const models = edited(document, direction, place, pick);
    if (!models) return;

    const path = trail
      .map(({ key }) => (key === 0 ? '[]' : key ? `.${key}` : ''))
      .join('')
      .slice(1);
    const isThere = (at) => at.path.startsWith(path) || path.startsWith(at.path);
    const changes = compareModels(models)
      .map(({ change }) => change)
      .filter((change) => change.direction === direction)
      .filter(({ places, schema }) => places.some(isThere) || schema?.startsWith(place.file));
    const roots = [models.old, models.new].map(({ tools }) => tools[0][direction].root);
    const tables = roots.map(fieldTableOf);

    for (const payload of payloadsAlong(trail)) {
      const [before, after] = roots.map((root) => compileValidator(root).is(payload));
      if (before === after) continue;
      const story = `${place.file}#${place.pointer} ${direction}: ${JSON.stringify(payload)}`;
      // Only a payload with declared fields is anybody's: the guard strips the others.
      if (pruneUndeclared(tables[before ? 0 : 1], payload).undeclared.length > 0) continue;
      changedVerdicts++;
      assert.ok(changes.length > 0, `no change for ${story}`);
      if (direction === 'request' && after) continue;
      const party = direction === 'response' && before ? 'handlers' : 'buyers';
      assert.ok(
        changes.some(({ breaks }) => breaks[party] !== false),
        `safe: ${story}`,
      );
    }
  });
  fc.assert(property, { seed: 7, numRuns });
  assert.ok(changedVerdicts > numRuns, `only ${changedVerdicts} verdicts changed`);
});

test('the real tree against itself is empty', () => {
  assert.equal(compareModels({ old: model, new: loadModel(adcpTree).model }), []);
});

test.run();
