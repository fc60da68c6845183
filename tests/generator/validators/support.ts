import { compileValidator } from '../../../generator/emit/validators/in-process.js';
import { loadModelFromFiles } from '../../../generator/load/index.js';

export function rootOf(files, options = {}) {
  const { model } = loadModelFromFiles(files, { defaultDraft: '2020-12', ...options });
  return model.documents.find(({ path }) => path === 'root.json');
}

export function validatorOf(schema, options = {}) {
  return compileValidator(rootOf({ 'root.json': schema }, options).root);
}

/** A value's issues as `pointer keyword: message` lines. */
export function explain(schema, value) {
  const issues = validatorOf(schema).validate(value);
  return issues.map(({ pointer, keyword, message }) => `${pointer} ${keyword}: ${message}`.trim());
}
