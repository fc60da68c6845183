import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fieldTableOf } from '../../../generator/emit/fields/index.js';
import { draftTypes } from '../../../generator/emit/types/index.js';
import { loadModel, loadModelFromFiles } from '../../../generator/load/index.js';
import { object } from '../../support/project.js';
import { adcpTree } from '../../support/tree.js';
import { number, rule, text } from './workbench.js';

function typesOf(root, files = {}) {
  const { model } = loadModelFromFiles({ 'root.json': root, ...files }, { descriptions: true });
  return draftTypes(model.documents.find(({ path }) => path === 'root.json')).print();
}

test('a plain object is an interface, with what types cannot say in JSDoc', async () => {
  const root = {
    allOf: [object({ tags: { type: 'array', items: text, minItems: 1, maxItems: 3 } })],
    properties: {
      copies: { type: 'integer', description: 'How many.', minimum: 1, default: 1 },
      at: { ...text, format: 'date-time', deprecated: true },
      paper: { $ref: 'paper.json' },
    },
  };
  const expected = `import type { Paper } from './paper.js';

export interface Root {
  /**
   * @minItems 1
   * @maxItems 3
   */
  tags: string[];
  /**
   * How many.
   * @integer
   * @minimum 1
   * @default 1
   */
  copies?: number;
  /**
   * @format date-time
   * @deprecated
   */
  at?: string;
  paper?: Paper;
  $schema?: string;
}
`;
  assert.fixture(await typesOf(root, { 'paper.json': { enum: ['a4'] } }), expected);
});

test('an enum is a union, and its values are exported', async () => {
  const expected = `export type Root = 'a4' | 'a5';\n\nexport const RootValues = ['a4', 'a5'] as const;\n`;
  assert.fixture(await typesOf({ ...text, enum: ['a4', 'a5'] }), expected);
});

test('a union of shared types names them', async () => {
  const files = { 'a.json': object({ a: number }), 'b.json': object({ b: number }) };
  const root = { type: 'object', oneOf: [{ $ref: 'a.json' }, { $ref: 'b.json' }] };
  assert.match(await typesOf(root, files), 'export type Root = A | B;');
});

test('an enum beside string keeps its suggestions, and arms keep their notes', async () => {
  const root = object({
    size: { anyOf: [{ enum: ['a4', 'a5'] }, text] },
    paper: { anyOf: [{ $ref: 'paper.json' }, text] },
    side: { oneOf: [{ const: 'one', description: 'Front only.' }, { const: 'two' }] },
    source: {
      oneOf: [{ ...object({ url: text }), description: 'By link.' }, object({ id: text })],
    },
    id: { ...text, readOnly: true },
  });
  const types = await typesOf(root, { 'paper.json': { enum: ['matt'] } });
  assert.match(types, "size: 'a4' | 'a5' | (string & {});");
  assert.match(types, 'paper: Paper | (string & {});');
  assert.match(types, /Front only\.\s+\*\/\s+(\| )?'one'/);
  assert.match(types, /By link\.\s+\*\/\s+(\| )?\{ url: string/);
  assert.match(types, /@readOnly\s+\*\/\s+id: string/);
});

test('the root comes first, and no name hides a global', async () => {
  const root = { ...object({ last: { $ref: 'core/error.json' } }), $defs: { id: text } };
  const types = await typesOf(root, { 'core/error.json': object({ code: text }) });
  assert.match(types, /^import type \{ CoreError \} .*\n\nexport interface Root /);
});

test('rules on one tag become a union whose size follows theirs', async () => {
  const sizeOf = async (count) => {
    const allOf = Array.from({ length: count }, (_, index) =>
      rule(
        { properties: { kind: { const: `k${index}` } } },
        { properties: { spec: object({ part: object({ [`p${index}`]: text }) }) } },
      ),
    );
    const types = await typesOf({ ...object({ kind: text, spec: true }), allOf });
    assert.match(
      types,
      new RegExp(`kind: 'k${count - 1}';\\s+spec: { part: { p${count - 1}: string`),
    );
    return types.length;
  };
  assert.ok((await sizeOf(160)) < 4.2 * (await sizeOf(40)));
});

test('schemas that merge in too many ways get intersections, and no guard', async () => {
  // Each path of keys leads to a different subset of the links.
  const link = (index) => ({ $ref: `#/definitions/link${index}` });
  const definitions = { link24: object() };
  for (let index = 1; index < 24; index++) {
    definitions[`link${index}`] = object({ a: link(index + 1), b: link(index + 1) }, []);
  }
  const root = object({ a: { allOf: [{ $ref: '#' }, link(1)] }, b: { $ref: '#' } }, []);
  assert.match(await typesOf({ ...root, definitions }), 'a?: Root & RootLink1;');
  const [document] = loadModelFromFiles({ 'root.json': { ...root, definitions } }).model.documents;
  assert.throws(fieldTableOf(document.root), /^root\.json: error: Its schemas (nest|combine)/);
});

test('the text does not depend on what was emitted before', async () => {
  const emitAll = async (order) => {
    const { model } = loadModel(adcpTree, { tools: ['create_media_buy'] });
    const texts = {};
    for (const document of order(model.documents))
      texts[document.path] = await draftTypes(document).print();
    return texts;
  };
  assert.equal(await emitAll((all) => all.toReversed()), await emitAll((all) => all));
});

test.run();
