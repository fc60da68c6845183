import type { JSONSchema } from 'json-schema-to-typescript';
import type { ListShape, ObjectShape } from '../../model/shape/index.js';
import { any, ANYTHING, NOTHING, type Term } from '../../model/shape/terms.js';
import { type Field, isForbidden } from '../../model/shape/variant.js';
import type { Pattern } from '../../model/types.js';
import { quote } from '../source.js';
import { listOf, union, withNotes } from './forms.js';
import { notesOf } from './notes.js';

/** The printer makes key types of patterns: `^x-` is `x-${string}`. It knows of no flags. */
function isPlainPattern({ source, flags }: Pattern): boolean {
  return !flags.includes('i') && /^[\w^$()|?*+.[\]{},:\\-]+$/.test(source);
}

/** Outlines one object or array. `typeOf` gives the types of what it holds. */
export class Containers {
  readonly #leaves = new Map<string, JSONSchema>();

  constructor(private readonly typeOf: (term: Term, path: string[]) => JSONSchema) {}

  object(object: ObjectShape & { notes?: string }, path: string[]): JSONSchema {
    const properties: [string, JSONSchema][] = [];
    const required: string[] = [];
    object.fields.forEach((field, key) => {
      properties.push([key, this.#field(key, field, path)]);
      if (field.required) required.push(key);
    });
    return {
      type: 'object',
      properties: Object.fromEntries(properties),
      required,
      ...this.#extraKeys(object, [...path, 'Value']),
      ...(object.notes && { description: object.notes }),
    };
  }

  #field(key: string, field: Field, path: string[]): JSONSchema {
    const isNever = isForbidden(field);
    let schema = isNever ? { tsType: 'never' } : this.typeOf(field.term, [...path, key]);
    // An object that leaves out `constructor` still has the inherited one, as TypeScript sees it.
    if (!field.required && key in Object.prototype && !key.startsWith('__')) {
      schema = union([schema, { tsType: `globalThis.Object[${quote(key)}]` }]);
    }
    return this.#shared(isNever ? schema : withNotes(schema, notesOf(field.sources)));
  }

  /** The printer works through an object once, however many fields have it as their schema. */
  #shared(schema: JSONSchema): JSONSchema {
    if (!/^\w/.test(schema.tsType ?? '')) return schema;
    const key = `${schema.tsType}\n${schema.description ?? ''}`;
    const known = this.#leaves.get(key) ?? schema;
    this.#leaves.set(key, known);
    return known;
  }

  #extraKeys({ fields, patterns, others }: ObjectShape, path: string[]): JSONSchema {
    if (!others && patterns.every(({ pattern }) => isPlainPattern(pattern))) {
      const bySource = patterns.map(({ pattern, term }) => [
        pattern.source,
        this.typeOf(term, path),
      ]);
      const closed = { additionalProperties: false };
      if (patterns.length === 0) return closed;
      return { ...closed, patternProperties: Object.fromEntries(bySource) as JSONSchema };
    }
    // In a map whose keys follow a pattern, the pattern's type is the one that is meant.
    const isPatternMap = others === ANYTHING && patterns.length > 0 && fields.size === 0;
    const rest = isPatternMap ? NOTHING : (others ?? NOTHING);
    const term = rest === ANYTHING ? rest : any([...patterns.map((each) => each.term), rest]);
    return { additionalProperties: this.typeOf(term, path) };
  }

  list({ prefix, items, minItems }: ListShape, path: string[]): JSONSchema {
    const type = (term: Term) => this.typeOf(term, [...path, 'Item']);
    if (prefix.length === 0) return listOf(type(items));
    return {
      type: 'array',
      items: prefix.map(type),
      additionalItems: items === NOTHING ? false : type(items),
      minItems: Math.min(minItems, prefix.length),
    };
  }
}
