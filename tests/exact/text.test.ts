import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { emitTypes } from '../../generator/emit/types/index.js';
import { loadModel, loadModelFromFiles } from '../../generator/load/index.js';
import { object } from '../support/project.js';
import { adcpTree } from '../support/tree.js';
import { number, text } from './workbench.js';

function typesOf(root, files = {}) {
  const { model } = loadModelFromFiles({ 'root.json': root, ...files }, { descriptions: true });
  return emitTypes(model.documents.find(({ path }) => path === 'root.json'));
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

test('schemas that merge in too many ways are refused', async () => {
  // Each path of keys leads to a different subset of the links.
  const link = (index) => ({ $ref: `#/definitions/link${index}` });
  const definitions = { link24: object() };
  for (let index = 1; index < 24; index++) {
    definitions[`link${index}`] = object({ a: link(index + 1), b: link(index + 1) }, []);
  }
  const root = object({ a: { allOf: [{ $ref: '#' }, link(1)] }, b: { $ref: '#' } }, []);
  const error = await typesOf({ ...root, definitions }).catch((thrown) => thrown);
  assert.is(error.name, 'InputError');
  assert.match(error.message, /^root\.json: error: Its schemas (nest|combine)/);
});

test('the text does not depend on what was emitted before', async () => {
  const emitAll = async (order) => {
    const { model } = loadModel(adcpTree, { tools: ['create_media_buy'] });
    const texts = {};
    for (const document of order(model.documents)) texts[document.path] = await emitTypes(document);
    return texts;
  };
  assert.equal(await emitAll((all) => all.toReversed()), await emitAll((all) => all));
});

test.run();
