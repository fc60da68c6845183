import { posix } from 'node:path';
import { isRecord, type Json } from '../../../runtime/json.js';
import type { Source, SourceFile, SourceText } from '../files/source-files.js';
import { isYamlPath } from '../files/yaml-file.js';
import { likelyKeyword } from './check-keywords.js';
import { isStandardUri } from './dialect.js';
import { fits, keywords } from './keywords.js';
import { componentPointers, hasPaths, openApiVersion } from './openapi.js';

const topLevelKeyword =
  /^["']?(?:\$(?:schema|id|ref|defs)|openapi|swagger|definitions|properties|items|enum|(?:all|any|one)Of|type(?=["']?:\s*[["']*(?:object|array|string|number|integer|boolean)))["']?\s*:|^(?<!\n)\{\s*"/m;

/** Trees hold YAML of many kinds. What has no keyword at the top is parsed only if referred to. */
export function isWorthParsing(source: SourceText): boolean {
  try {
    return !isYamlPath(source.path) || topLevelKeyword.test(source.read());
  } catch {
    // Parsing it reports why it cannot be read.
    return true;
  }
}

/** Tells schemas from the indexes, manifests and examples that trees also hold. */
export function isSchemaFile(file: SourceFile, { isOneFile }: Source): boolean {
  const { value } = file;
  if (!isRecord(value)) return typeof value === 'boolean';
  if (openApiVersion(file)) return hasPaths(file) || componentPointers(file).length > 0;
  const claimsToBe = isStandardUri(value['$schema']);
  // AdCP's index has a `$schema` too.
  if (claimsToBe && isOneFile) return true;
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
