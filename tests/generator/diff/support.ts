import { compareModels } from '../../../generator/diff/changes.js';
import { loadModelFromFiles } from '../../../generator/load/index.js';

export const string = { type: 'string' };
export const number = { type: 'number' };

/** An open object; nothing is required unless it is listed. */
export const object = (properties = {}, required = [], more = {}) => {
  return { type: 'object', properties, required, ...more };
};

export function modelOf(files) {
  return loadModelFromFiles(files).model;
}

export function changesBetween(oldFiles, newFiles) {
  const models = { old: modelOf(oldFiles), new: modelOf(newFiles) };
  return compareModels(models).map(({ change }) => change);
}

/** A tree whose one tool, `run`, has this schema in one direction. */
export function treeWith(direction, schema, others = {}) {
  const empty = { 'run-request.json': object(), 'run-response.json': object() };
  return { ...empty, [`run-${direction}.json`]: schema, ...others };
}
