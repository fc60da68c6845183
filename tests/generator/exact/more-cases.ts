import { object } from '../../support/project.js';
import { number, text } from './workbench.js';

const optional = (properties) => object(properties, []);
const when = (key, value, consequence, otherwise) => {
  const branches = [
    ['if', { properties: { [key]: { const: value } }, required: [key] }],
    ['then', consequence],
    ['else', otherwise],
  ];
  return Object.fromEntries(branches.filter(([, schema]) => schema));
};

/** `undeclared` pairs a valid value with the one field that the types and the guard refuse. */
function withRoot(root, { valid, wrong = [], undeclared = [], files = {} }) {
  const typeErrors = [...wrong, ...undeclared.map(([value]) => value)];
  return { files: { 'root.json': root, ...files }, valid, typeErrors, undeclared };
}

const flags = Array.from({ length: 40 }, (_, index) => `flag${index}`);

export const moreCases = {
  'an object that says nothing of other keys is closed': withRoot(
    optional({ size: number, bag: { type: 'object' } }),
    { valid: [{ bag: { any: { thing: 1 } } }], undeclared: [[{ size: 1, sise: 2 }, '/sise']] },
  ),
  'an object that asks for other keys keeps them, but its fields may be closed': withRoot(
    { ...optional({ box: optional({ size: number }) }), additionalProperties: true },
    { valid: [{ own: { any: 1 } }], undeclared: [[{ box: { sise: 2 } }, '/box/sise']] },
  ),
  'only the root may name its schema': withRoot(
    { oneOf: [object({ box: optional({ size: number }) }), object({ none: text })] },
    {
      valid: [{ $schema: 'root.json', box: {} }],
      undeclared: [[{ box: { $schema: '' } }, '/box/$schema']],
    },
  ),
  'a name that is only required, or that matches a pattern, is declared': withRoot(
    { ...object({ size: number }, ['id']), patternProperties: { '^x-': optional({ a: text }) } },
    {
      valid: [{ id: { free: 1 }, 'x-1': { a: '' } }],
      undeclared: [
        [{ id: 1, 'y-1': 1 }, '/y-1'],
        [{ id: 1, 'x-1': { b: 1 } }, '/x-1/b'],
      ],
    },
  ),
  'properties inside if and not declare nothing': withRoot(
    {
      ...optional({ size: number }),
      ...when('mode', 'big', { required: ['size'] }),
      not: object({ old: { const: true } }),
    },
    {
      valid: [{}, { size: 1 }],
      undeclared: [
        [{ mode: 'small' }, '/mode'],
        [{ old: false }, '/old'],
      ],
    },
  ),
  'a conditional refinement leaves a map open': withRoot(
    {
      ...object({ kind: { enum: ['link', 'note'] }, data: { type: 'object' } }),
      ...when('kind', 'link', { properties: { data: object({ url: text }) } }),
    },
    {
      valid: [{ kind: 'link', data: { url: '', more: 1 } }],
      wrong: [{ kind: 'link', data: { more: 1 } }],
    },
  ),
  'a branch declares its fields only where it applies': withRoot(
    {
      ...object({ kind: { enum: ['link', 'note'] } }),
      ...when('kind', 'link', { properties: { target: object({ url: text }) } }),
    },
    {
      valid: [{ kind: 'link', target: { url: '' } }, { kind: 'note' }],
      undeclared: [
        [{ kind: 'note', target: { url: '' } }, '/target'],
        [{ kind: 'link', target: { url: '', uri: '' } }, '/target/uri'],
      ],
    },
  ),
  'a field that one branch requires stays allowed in the other': withRoot(
    {
      ...optional({ priced: { type: 'boolean' }, account: text, a: text, b: text }),
      ...when('priced', true, { required: ['account'] }),
    },
    { valid: [{ account: '' }, { priced: false, account: '' }], wrong: [{ priced: true }] },
  ),
  'a tag picks the arm whose fields are declared': withRoot(
    {
      oneOf: [
        object({ type: { const: 'circle' }, radius: number }),
        object({ type: { const: 'square' }, side: number }),
      ],
    },
    {
      valid: [{ type: 'circle', radius: 1 }],
      undeclared: [[{ type: 'circle', radius: 1, side: 1 }, '/side']],
    },
  ),
  'a value that is two arms may have the fields of both': withRoot(
    { anyOf: [object({ a: text, x: text }, ['a']), object({ b: text, y: text }, ['b'])] },
    { valid: [{ a: '', b: '', x: '', y: '' }], undeclared: [[{ a: '', z: '' }, '/z']] },
  ),
  'dependencies require and declare': withRoot(
    {
      ...optional({ width: number, height: number, card: text }),
      dependencies: { width: ['height'], card: object({ billing: text }) },
    },
    {
      valid: [{}, { height: 1 }, { width: 1, height: 1 }, { card: '', billing: '' }],
      wrong: [{ width: 1 }, { card: '' }],
    },
  ),
  'a shared type takes additions in place': withRoot(
    optional({
      parts: {
        type: 'array',
        items: { allOf: [{ $ref: 'part.json' }, object({ count: number }, ['count', 'note'])] },
      },
    }),
    {
      files: { 'part.json': object({ sku: text, note: text }, ['sku']) },
      valid: [{ parts: [{ sku: '', note: '', count: 1 }] }],
      wrong: [{ parts: [{ sku: '', count: 1 }] }],
      undeclared: [[{ parts: [{ sku: '', note: '', count: 1, cost: 1 }] }, '/parts/0/cost']],
    },
  ),
  'two recursive schemas merge': withRoot(
    { allOf: [{ $ref: 'a.json' }, { $ref: 'b.json' }] },
    {
      files: {
        'a.json': optional({ a: text, next: { $ref: '#' } }),
        'b.json': optional({ b: text, next: { $ref: '#' } }),
      },
      valid: [{ next: { next: { a: '', b: '' } } }],
      undeclared: [[{ next: { next: { a: '', c: '' } } }, '/next/next/c']],
    },
  ),
  'forty independent conditions keep every field': withRoot(
    {
      ...optional(Object.fromEntries(flags.map((flag) => [flag, { type: 'boolean' }]))),
      allOf: flags.map((flag) => when(flag, true, object({ [`${flag}_why`]: text }))),
    },
    {
      valid: [{}, { flag0: true, flag0_why: '', flag39: true, flag39_why: '' }],
      wrong: [{ flag0: true }, { flag39: true, flag39_why: 1 }],
      undeclared: [[{ flag40: true }, '/flag40']],
    },
  ),
  'a recursive schema with forty conditions has an end': withRoot(
    {
      ...optional({ name: text }),
      allOf: flags.map((flag) => {
        return when('name', flag, { properties: { next: { $ref: '#' }, [flag]: text } });
      }),
    },
    {
      valid: [{ name: 'flag39', next: { name: 'flag38', next: { name: 'flag0', flag0: '' } } }],
      undeclared: [[{ name: 'flag0', next: { nmae: '' } }, '/next/nmae']],
    },
  ),
  'a required key keeps any value where no condition gives it a type': withRoot(
    {
      ...object({ name: text }, ['name', 'last']),
      allOf: [...flags, 'last'].map((flag) => when('name', flag, object({ [flag]: text }))),
    },
    { valid: [{ name: 'other', last: { any: 1 } }] },
  ),
  'unevaluatedProperties spares the keys that another schema takes': withRoot(
    { allOf: [{ type: 'object', additionalProperties: number }], unevaluatedProperties: false },
    { valid: [{ any: 1 }], wrong: [{ any: '' }] },
  ),
  'names that the printer would change are exported as they are': withRoot(
    object({ a: { $ref: 'object.json' }, b: { $ref: 'été.json' }, c: { $ref: 'a2a.json' } }),
    {
      files: {
        'object.json': optional({ next: { $ref: '#' }, valueOf: text }),
        'été.json': { enum: ['hot'] },
        'a2a.json': { $ref: 'other/root.json' },
        'other/root.json': object({ up: { type: 'boolean' } }),
      },
      valid: [{ a: { next: {} }, b: 'hot', c: { up: true } }],
      wrong: [{ a: {}, b: 'cold', c: { up: true } }],
    },
  ),
};
