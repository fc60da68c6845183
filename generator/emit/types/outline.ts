import type { JSONSchema } from 'json-schema-to-typescript';
import { isEverything, isScalar } from '../../model/shape/domain.js';
import {
  type ListShape,
  type ObjectShape,
  type Shape,
  ShapeBudget,
  shapeOf,
} from '../../model/shape/index.js';
import {
  any,
  ANYTHING,
  type NamedTerm,
  NOTHING,
  type Term,
  termOf,
} from '../../model/shape/terms.js';
import { type Field, isForbidden } from '../../model/shape/variant.js';
import type { SchemaDocument } from '../../model/types.js';
import { quote } from '../source.js';
import { listOf, scalars, union, withNotes } from './forms.js';
import { notesOf } from './notes.js';
import type { Scope } from './scope.js';
import { alike, extension, factor } from './factor.js';
import { keysToForbid, splitNamed } from './unions.js';

/** An unnamed type. It is written in place if it is used once, and otherwise gets a name. */
interface Unnamed {
  path: string[];
  body: JSONSchema;
  uses: JSONSchema[];
  needsName?: boolean;
}

/** A pattern that a template literal type can say: `^x-`. */
const PREFIX_PATTERN = /^\^[\w-]+$/;

/** Builds the simplified schema of each type in a document, with `tsType` for references. */
export class Outline {
  readonly #unnamed = new Map<Term | ObjectShape, Unnamed>();
  readonly #leaves = new Map<string, JSONSchema>();
  readonly #budget: ShapeBudget;

  constructor(
    private readonly document: SchemaDocument,
    private readonly scope: Scope,
  ) {
    this.#budget = new ShapeBudget(document.root);
  }

  /** By name, the root first. */
  definitions(): [string, JSONSchema][] {
    const definitions = this.document.named.map((node): [string, JSONSchema] => {
      const { body } = termOf(node) as NamedTerm;
      const schema = withNotes(this.#body(body, [node.name]), notesOf([node]));
      return [this.scope.nameOf(node), schema];
    });
    for (const { path, body, uses, needsName } of this.#unnamed.values()) {
      const name = (needsName || uses.length > 1) && !body.tsType && this.scope.invent(path);
      if (name) definitions.push([name, body]);
      for (const use of uses) Object.assign(use, name ? { tsType: name } : body);
    }
    return definitions;
  }

  #type(term: Term, path: string[]): JSONSchema {
    if (term.kind === 'named') return { tsType: this.scope.nameOf(term.node) };
    const { domain, objects } = shapeOf(term);
    const isSmall = isScalar(domain) || term === ANYTHING || objects.some(isBareObject);
    if (isSmall && !hasInnerTypes(shapeOf(term))) return this.#body(term, path);
    const use: JSONSchema = {};
    const known = this.#unnamed.get(term);
    if (known) {
      known.uses.push(use);
      return use;
    }
    const unnamed: Unnamed = { path, body: {}, uses: [use] };
    this.#unnamed.set(term, unnamed);
    unnamed.body = this.#budget.spend(term, () => {
      return this.#extension(term, path) ?? this.#body(term, path);
    });
    if (objects.length > 0 || unnamed.uses.length > 1) return use;
    // `Product[]` needs no name of its own, however often it is used.
    this.#unnamed.delete(term);
    return unnamed.body;
  }

  #body(term: Term, path: string[]): JSONSchema {
    const shape = shapeOf(term);
    if (isEverything(shape.domain) && shape.objects.some(isBareObject) && !hasInnerTypes(shape)) {
      return { tsType: 'unknown' };
    }
    const { named, rest } = splitNamed(term);
    const members = [
      ...named.map((each) => this.#namedArm(each, shape.objects, path)),
      ...this.#objects(rest.objects, shape.objects, path),
      ...rest.lists.map((list) => this.#list(list, path)),
      ...scalars(rest),
    ];
    return union(members);
  }

  #extension(term: Term, path: string[]): JSONSchema | undefined {
    const found = extension(term);
    if (!found) return undefined;
    const base = this.#type(found.base, path);
    const addsNothing = found.arms.every(({ fields }) => fields.size === 0);
    return addsNothing ? base : { allOf: [base, this.#narrowings(found.arms, path)] };
  }

  #namedArm(term: NamedTerm, arms: ObjectShape[], path: string[]): JSONSchema {
    const schema = this.#type(term, path);
    const { objects, domain } = shapeOf(term);
    const [only] = objects;
    const isOneObject = objects.length === 1 && domain.kinds.length + domain.values.length === 1;
    const fields = only && isOneObject ? keysToForbid(only, arms) : undefined;
    if (!fields?.size) return schema;
    return { allOf: [schema, this.#object({ fields, patterns: [], isStrict: false }, path)] };
  }

  #objects(objects: ObjectShape[], siblings: ObjectShape[], path: string[]): JSONSchema[] {
    const exclusive = objects.map((object) => {
      const forbidden = keysToForbid(object, siblings);
      if (forbidden.size === 0) return object;
      return { ...object, fields: new Map([...object.fields, ...forbidden]) };
    });
    const factored = factor(exclusive);
    if (!factored) return exclusive.map((arm) => this.#object(arm, path));
    const { shared, arms } = factored;
    const use: JSONSchema = {};
    const body = this.#object(shared, path);
    this.#unnamed.set(shared, { path: [...path, 'Fields'], body, uses: [use], needsName: true });
    return [{ allOf: [use, this.#narrowings(arms, path)] }];
  }

  /** The right side of an `&`, where an empty object adds nothing rather than forbids all. */
  #narrowings(arms: ObjectShape[], path: string[]): JSONSchema {
    const narrowing = (arm: ObjectShape) =>
      arm.fields.size > 0 || arm.others ? this.#object(arm, path) : { tsType: '{}' };
    return union(
      alike(arms).flatMap((group) => {
        const inner = factor(group);
        if (!inner) return group.map(narrowing);
        return { allOf: [this.#object(inner.shared, path), union(inner.arms.map(narrowing))] };
      }),
    );
  }

  #object(object: ObjectShape, path: string[]): JSONSchema {
    const fields = [...object.fields];
    return {
      type: 'object',
      properties: Object.fromEntries(
        fields.map(([key, field]) => [key, this.#field(key, field, path)]),
      ),
      required: fields.filter(([, { required }]) => required).map(([key]) => key),
      ...this.#extraKeys(object, [...path, 'Value']),
    };
  }

  #field(key: string, field: Field, path: string[]): JSONSchema {
    const isNever = isForbidden(field);
    let schema = isNever ? { tsType: 'never' } : this.#type(field.term, [...path, key]);
    // An object that leaves out `constructor` still has the inherited one, as TypeScript sees it.
    if (!field.required && key in Object.prototype && !key.startsWith('__')) {
      schema = union([schema, { tsType: `globalThis.Object[${quote(key)}]` }]);
    }
    return this.#shared(isNever ? schema : withNotes(schema, notesOf(field.sources)));
  }

  /** The printer works through an object once, however many fields have it as their schema. */
  #shared(schema: JSONSchema): JSONSchema {
    if (schema.tsType === undefined) return schema;
    const key = `${schema.tsType}\n${schema.description ?? ''}`;
    const known = this.#leaves.get(key) ?? schema;
    this.#leaves.set(key, known);
    return known;
  }

  #extraKeys({ fields, patterns, others }: ObjectShape, path: string[]): JSONSchema {
    if (!others && patterns.every(({ pattern }) => PREFIX_PATTERN.test(pattern.source))) {
      const bySource = patterns.map(({ pattern, term }) => [
        pattern.source,
        this.#type(term, path),
      ]);
      const closed = { additionalProperties: false };
      if (patterns.length === 0) return closed;
      return { ...closed, patternProperties: Object.fromEntries(bySource) as JSONSchema };
    }
    // In a map whose keys follow a pattern, the pattern's type is the one that is meant.
    const isPatternMap = others === ANYTHING && patterns.length > 0 && fields.size === 0;
    const rest = isPatternMap ? NOTHING : (others ?? NOTHING);
    const term = rest === ANYTHING ? rest : any([...patterns.map((each) => each.term), rest]);
    return { additionalProperties: this.#type(term, path) };
  }

  #list({ prefix, items, minItems }: ListShape, path: string[]): JSONSchema {
    const type = (term: Term) => this.#type(term, [...path, 'Item']);
    if (prefix.length === 0) return listOf(type(items));
    return {
      type: 'array',
      items: prefix.map(type),
      additionalItems: items === NOTHING ? false : type(items),
      minItems: Math.min(minItems, prefix.length),
    };
  }
}

function isBareObject({ fields, patterns, others }: ObjectShape): boolean {
  return fields.size === 0 && patterns.length === 0 && others === ANYTHING;
}

function hasInnerTypes({ objects, lists }: Shape): boolean {
  const isBareList = ({ prefix, items }: ListShape) => prefix.length === 0 && items === ANYTHING;
  return !objects.every(isBareObject) || !lists.every(isBareList);
}
