import { posix } from 'node:path';
import { isRecord, type Json } from '../../../runtime/json.js';
import { likelyKeyword } from './check-keywords.js';
import { standardDraft } from './dialect.js';
import { fits, keywords } from './keywords.js';
import type { SourceFile } from '../files/source-files.js';

/** Tells schemas from the indexes, manifests and examples that trees also hold. */
export function isSchemaFile({ value }: SourceFile): boolean {
  if (!isRecord(value)) return typeof value === 'boolean';
  const claimsToBe = standardDraft(value['$schema']) !== undefined;
  let hasOtherData = false;
  for (const [name, member] of Object.entries(value)) {
    const keyword = keywords.get(name);
    if (!keyword) {
      hasOtherData ||= !name.startsWith('x-') && !likelyKeyword(name, member);
    } else if (keyword.vocabulary !== 'annotation' && name !== '$id' && name !== '$schema') {
      // Data often has a list called `items`.
      const isList = name === 'items' && Array.isArray(member);
      if (claimsToBe || (fits(keyword, member) && !isList)) return true;
    }
  }
  return !hasOtherData;
}

/**
 * Whether two files with one `$id` say the same. Key order is ignored, and so is the folder in a
 * `$ref`, which a flattened copy has to change.
 */
export function isSameSchema(a: Json | undefined, b: Json | undefined, key?: string): boolean {
  if (key === '$ref' && typeof a === 'string' && typeof b === 'string') {
    return posix.basename(a) === posix.basename(b);
  }
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const others = new Map(Object.entries(b));
  const entries = Object.entries(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    entries.length === others.size &&
    entries.every(([name, member]) => isSameSchema(member, others.get(name), name))
  );
}
