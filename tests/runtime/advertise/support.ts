import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { WireSchemas } from '../../../generator/emit/wire/index.js';
import { loadModelFromFiles } from '../../../generator/load/index.js';
import { advertisedSchemas } from '../../../runtime/advertise/schemas.js';
import { atOnce } from '../../../runtime/slices.js';

/** The one tool of a tree with this request and this reply. */
export function toolOf(request, response = {}, options = {}) {
  const files = { 'do-request.json': request, 'do-response.json': response };
  const { model } = loadModelFromFiles(files, { defaultDraft: '2020-12', ...options });
  const [tool] = model.tools;
  return { name: tool.name, model: tool, ...new WireSchemas(model).inProcess(tool) };
}

export const advertised = (tool, side) => atOnce(advertisedSchemas([tool], side))[0];

/** Checks a value as two clients would: one asserts formats, and one ignores them. */
export function clientsOf(schema) {
  const checks = [true, false].map((validateFormats) => {
    return formats(new Ajv2020({ strict: false, validateFormats })).compile(schema);
  });
  return (value) => checks.every((check) => check(value));
}

/** Makes a schema too large to be shown whole. */
export const padding = { description: `Padding. ${'x'.repeat(5000)}` };
