import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { loadModelFromFiles } from '../../../generator/load/index.js';

export const text = { type: 'string' };
export const integer = { type: 'integer' };

export const object = (properties, required = []) => ({ type: 'object', properties, required });
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const json = (schema) => ({ description: '', content: { 'application/json': { schema } } });

export function api(paths, schemas = {}, more = {}) {
  const info = { title: 'Kiln', version: '1' };
  return { openapi: '3.0.3', info, paths, ...more, components: { schemas, ...more.components } };
}

export const pot = object(
  {
    id: { ...integer, readOnly: true },
    glaze: text,
    secret: { ...text, writeOnly: true },
    lid: ref('Pot'),
  },
  ['id', 'glaze', 'secret'],
);

export const pottery = api(
  {
    '/pots': {
      post: {
        operationId: 'pots/create',
        requestBody: { ...json(ref('Pot')), required: true },
        responses: { 201: json(ref('Pot')), 422: json(object({ field: text }, ['field'])) },
      },
    },
    '/pots/{id}': {
      parameters: [{ name: 'id', in: 'path', required: true, schema: text }],
      get: {
        operationId: 'getPot',
        summary: 'Look up a pot. */ @ts-ignore',
        parameters: [
          { name: 'depth', in: 'query', schema: integer },
          { name: 'x-trace', in: 'header', schema: text },
        ],
        responses: { 200: json(ref('Pot')), '4XX': json(object({ why: text })) },
      },
      delete: { responses: { 204: { description: '' } } },
    },
  },
  { Pot: pot },
);

export function load(files, options) {
  const { model, warnings } = loadModelFromFiles(files, options);
  const named = model.documents.flatMap((document) => document.named);
  const is = (name, value) => compileValidator(named.find((it) => it.name === name)).is(value);
  return { model, is, warnings: warnings.map(({ message }) => message).join('\n') };
}
