import { isRecord, type Json, type JsonObject } from '../json.js';
import { releasesKeyword, type WireSchema } from '../wire-schema.js';
import { listOf, membersOf, rewrite, textOf } from './keywords.js';
import { argumentsOf, argumentType, isInexactStep, ruleKeywords } from './read-shape.js';
import { rulesInWords } from './sentences.js';

const MAX_WHOLE_LENGTH = 4000;

/** Hosts refuse these at the root of an input, or drop the tool. */
const rootCombinators = [...ruleKeywords, '$ref', 'allOf', 'then', 'else', 'enum', 'const'];

/** A small output as it is written. `undefined` if it has to be outlined. */
export function wholeOutput(source: WireSchema): JsonObject | undefined {
  return isSmall(source) ? forAnyValidator(source.value, source) : undefined;
}

/** A small input as it is written, but for a plain root and a `type` on each argument. */
export function wholeInput(source: WireSchema): JsonObject | undefined {
  if (!isSmall(source)) return undefined;
  const shape = argumentsOf(source.root);
  const entries = Object.entries(source.value);
  const root = Object.fromEntries(entries.filter(([key]) => !rootCombinators.includes(key)));
  if (Object.keys(root).length < entries.length) {
    // It would now refuse the keys that only the parts which are left out evaluate.
    delete root['unevaluatedProperties'];
    if (shape.patterns.size > 0) root['patternProperties'] = Object.fromEntries(shape.patterns);
    if (shape.otherKeys !== undefined) root['additionalProperties'] = shape.otherKeys;
  }
  const properties = Array.from(shape.properties, ([key, field]): [string, Json] => {
    const written = isRecord(field) ? field : field ? {} : { not: {} };
    return [key, { type: argumentType(field), ...(written as JsonObject) }];
  });
  root['properties'] = Object.fromEntries(properties);
  if (shape.required.length > 0) root['required'] = [...shape.required];
  const rules = rulesInWords(shape);
  if (rules.length > 0) root['description'] = rules.join(' ');
  return forAnyValidator(withoutUnusedDefinitions(root, source), source);
}

function isSmall(source: WireSchema): boolean {
  return source.size <= MAX_WHOLE_LENGTH && !source.root[releasesKeyword];
}

/** Every schema object in `part`, and in what it refers to. */
function reachedFrom(part: Json | undefined, source: WireSchema): JsonObject[] {
  const found: JsonObject[] = [];
  const roots = new Set([part ?? true].flat());
  for (const root of roots) {
    if (!isRecord(root)) continue;
    rewrite(root, (schema) => {
      const reference = textOf(schema['$ref']);
      if (reference !== undefined) roots.add(source.resolve(reference));
      found.push(schema);
      return schema;
    });
  }
  return found;
}

function withoutUnusedDefinitions({ $defs, ...root }: JsonObject, source: WireSchema): JsonObject {
  const references = reachedFrom(root, source).map((schema) => textOf(schema['$ref']));
  const names = new Set(references.map((reference) => reference?.split('/')[2]));
  const used = membersOf($defs).filter(([name]) => names.has(name));
  return used.length > 0 ? { ...root, $defs: Object.fromEntries(used) } : root;
}

/**
 * Validators differ on `format` and on fractional `multipleOf`, so a subschema with either may
 * match more values for a client than for us. That must not make the client refuse a value:
 * `oneOf` becomes `anyOf`, and a schema that negates or counts such matches is not kept whole.
 */
function forAnyValidator(schema: JsonObject, source: WireSchema): JsonObject | undefined {
  const varies = (part: Json | undefined) =>
    reachedFrom(part, source).some((each) => each['format'] ?? isInexactStep(each['multipleOf']));
  const isUnsafe = reachedFrom(schema, source).some(
    (each) =>
      varies(each['not']) ||
      varies(each['if']) ||
      (each['maxContains'] !== undefined && varies(each['contains'])),
  );
  if (isUnsafe) return undefined;

  const loosened = rewrite(schema, (copy) => {
    if (!varies(copy['oneOf'])) return copy;
    const { oneOf, ...rest } = copy;
    const union = { anyOf: listOf(oneOf) };
    if (!rest['anyOf']) return { ...rest, ...union };
    return { ...rest, allOf: [...listOf(rest['allOf']), union] };
  });
  return rewrite(loosened, (copy) => {
    const { multipleOf, ...rest } = copy;
    if (!isInexactStep(multipleOf)) return copy;
    const rule = `A multiple of ${JSON.stringify(multipleOf)}.`;
    return { ...rest, description: `${textOf(rest['description']) ?? ''} ${rule}`.trim() };
  });
}
