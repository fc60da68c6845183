import { pointerSegment, type Json, type JsonObject } from '../../../runtime/json.js';
import { nearest } from '../../../runtime/validation/nearest.js';
import { didYouMean } from '../../suggest.js';
import type { Diagnostics } from '../files/diagnostics.js';
import { describeForm, fits, foreignKeywords, jsonTypes, keywords } from './keywords.js';
import { inStandardForm } from './plain-meaning.js';
import type { Location } from './resolver.js';

const keywordNames = [...keywords.keys()];
const likelyKeywords = new Map<string, string | undefined>();

/** The keywords of a schema that are well formed and in force. The others are reported. */
export function keywordsInForce(
  written: JsonObject,
  { file, pointer, resource: { dialect } }: Location,
  diagnostics: Diagnostics,
): JsonObject {
  const isFile = dialect.isOpenApi && written['type'] === 'file';
  const own = isFile ? { ...written, type: 'string', format: 'binary' } : written;
  const schema = inStandardForm(own, pointer);
  // Where no draft is named, a list under `items` can only be the tuple of the older drafts.
  const isOldTuple = dialect.isAssumed && Array.isArray(schema['items']) && !schema['prefixItems'];
  const draft = isOldTuple && dialect.draft === '2020-12' ? '2019-09' : dialect.draft;
  const inForce: JsonObject = {};
  for (const name in schema) {
    const value = schema[name] ?? null;
    const keyword = keywords.get(name);
    const report = (severity: 'error' | 'warn', message: string) => {
      diagnostics[severity](file, `${pointer}/${pointerSegment(name)}`, `"${name}" ${message}`);
    };
    if (!keyword) {
      if (name === 'id' && draft === 'draft-04') continue;
      // A file that names no draft may be a part of an OpenAPI document.
      if (name === 'example' && (dialect.isOpenApi ?? dialect.isAssumed)) continue;
      if (name === 'x-kubernetes-validations') report('warn', 'holds CEL, which is not checked.');
      const instead = foreignKeywords.get(name);
      const likely = likelyKeyword(name, value);
      if (instead) report('error', `is not a keyword of ${dialect.draft}. ${instead}`);
      else if (likely) report('warn', `is not a keyword. Did you mean "${likely}"?`);
    } else if (!keyword.drafts.includes(draft)) {
      const drafts = keyword.drafts.join(' or ');
      report('warn', `has no effect in ${dialect.draft}. It needs a "$schema" of ${drafts}.`);
    } else if (!fits(keyword, value)) {
      report('error', `must be ${describeForm(keyword)}.${hint(name, value)}`);
    } else if (name === 'items' && draft === '2020-12' && Array.isArray(value)) {
      report('error', 'must be one schema in 2020-12. Use "prefixItems" for a tuple.');
    } else if (!dialect.without?.has(keyword.vocabulary)) {
      inForce[name] = value;
    }
  }
  return inForce;
}

/** The keyword that `name` is a near miss of, if its value would suit that keyword. */
export function likelyKeyword(name: string, value: Json): string | undefined {
  if (name.startsWith('x-')) return undefined;
  if (!likelyKeywords.has(name)) likelyKeywords.set(name, nearest(name, keywordNames));
  const likely = likelyKeywords.get(name);
  const keyword = keywords.get(likely ?? '');
  return keyword && fits(keyword, value) ? likely : undefined;
}

function hint(name: string, value: Json): string {
  if (name === 'type' && typeof value === 'string') return didYouMean(value, jsonTypes);
  if (name === 'required' && typeof value === 'boolean') {
    return ' List the property in the "required" of the object that holds it.';
  }
  return '';
}
