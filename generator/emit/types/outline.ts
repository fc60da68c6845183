import type { JSONSchema } from 'json-schema-to-typescript';
import { append } from '../../model/collections.js';
import { isEverything, isScalar } from '../../model/shape/domain.js';
import { borrowedKeys, schemaKeyOf, withFields } from '../../model/shape/extra-fields.js';
import {
  type ListShape,
  objectKey,
  type ObjectShape,
  type Shape,
  ShapeBudget,
  shapeOf,
} from '../../model/shape/index.js';
import { type NamedArm, namedArmsOf } from '../../model/shape/named-arms.js';
import {
  ANYTHING,
  bodyOf,
  type NamedTerm,
  narrowedType,
  type Term,
} from '../../model/shape/terms.js';
import type { Field } from '../../model/shape/variant.js';
import type { SchemaDocument, SchemaNode } from '../../model/types.js';
import { Containers } from './containers.js';
import { union, withNotes } from './forms.js';
import { scalars } from './literals.js';
import { armNotes, notesOf, trimRepeatedNotes } from './notes.js';
import { Scope } from './scope.js';
import { alike, extension, factor } from './factor.js';
import { keysToForbid, splitNamed } from './unions.js';
import { UnnamedTypes } from './unnamed.js';

const maxBriefLength = 400;
/** Merging reads best, but recursive types can merge in thousands of ways. */
const maxMerges = 40;
/** A longer union is not written out again for a condition that only rules some of it out. */
const maxNarrowedArms = 32;

/** Where a union is printed. */
interface Place {
  path: string[];
  /** All of the union's objects. */
  siblings: ObjectShape[];
  allowsSchemaKey?: boolean;
}

/** The simplified schema of each of a document's types, by name, and the names that they use. */
export function outlineOf(document: SchemaDocument) {
  const draft = (merges: number) => {
    const scope = new Scope(document);
    const outline = new Outline(document, scope, merges);
    return { scope, definitions: outline.definitions(), isWhole: outline.mergesLeft >= 0 };
  };
  const merged = draft(maxMerges);
  return merged.isWhole ? merged : draft(0);
}

/** Builds the simplified schema of each type in a document, with `tsType` for references. */
class Outline {
  readonly #unnamed = new UnnamedTypes();
  readonly #ids = new Map<Term, number>();
  /** Most fields are one of a few types, such as `string`. */
  readonly #plainTypes = new Map<Term, string>();
  readonly #containers = new Containers((term, path) => this.#type(term, path));
  /** The arms that have names, by the formula of their union. */
  readonly #arms = new Map<Term, NamedArm[]>();
  readonly #armTypes = new Map<NamedArm, JSONSchema>();
  readonly #budget: ShapeBudget;

  constructor(
    private readonly document: SchemaDocument,
    private readonly scope: Scope,
    public mergesLeft: number,
  ) {
    this.#budget = new ShapeBudget(document.root);
    for (const arm of namedArmsOf(document)) append(this.#arms, bodyOf(arm.owner), arm);
  }

  /** By name, the root first. */
  definitions(): [string, JSONSchema][] {
    const { document, scope } = this;
    const definitions = document.named.map((node): [string, JSONSchema] => {
      const allowsSchemaKey = node === document.root && document.allowsSchemaKey;
      const schema = this.#body(bodyOf(node), [node.name], allowsSchemaKey);
      return [scope.nameOf(node), withNotes(schema, notesOf([node]))];
    });
    for (const arm of namedArmsOf(document)) {
      // A union that is only ever used with more rules added has not been met yet.
      if (!this.#armTypes.has(arm)) this.#body(bodyOf(arm.owner), [arm.name]);
      const schema = withNotes(this.#armTypes.get(arm) ?? union([]), notesOf([arm.node]));
      definitions.push([scope.nameOf({ name: arm.name, document }), schema]);
    }
    const schemas = definitions.map(([, schema]) => schema);
    definitions.push(...this.#unnamed.settle(schemas, scope));
    trimRepeatedNotes(definitions.map(([, schema]) => schema));
    return definitions;
  }

  #type(term: Term, path: string[]): JSONSchema {
    if (term.kind === 'named') return { tsType: this.scope.nameOf(term.node) };
    const tsType = this.#plainTypes.get(term);
    if (tsType !== undefined) return { tsType };
    // Operations often have equal parts, and none should go by another operation's name.
    if (this.document.holdsOperations && path.length === 2) return this.#body(term, path);
    const whole = narrowedType(term);
    if (whole && shapeOf(whole).objects.length > maxNarrowedArms) return this.#type(whole, path);
    const { domain, objects } = shapeOf(term);
    const isOneKeyword = isScalar(domain) && domain.values.length < 4 && term.kind === 'holds';
    const isSmall = isOneKeyword || term === ANYTHING || objects.some(isBareObject);
    if (isSmall && !hasInnerTypes(shapeOf(term))) {
      const body = this.#body(term, path);
      if (isOneKeyword && body.tsType) this.#plainTypes.set(term, body.tsType);
      return body;
    }
    const known = this.#ids.get(term);
    if (known !== undefined) return this.#unnamed.refer(known);
    const reserved = this.#unnamed.reserve(path);
    this.#ids.set(term, reserved);
    const body = this.#budget.spend(term, () => {
      const shortcut =
        !this.#arms.has(term) && (this.#unmerged(term, path) ?? this.#extension(term, path));
      return shortcut || this.#body(term, path);
    });
    const isBrief = objects.length === 0 && JSON.stringify(body).length < maxBriefLength;
    if (isBrief && !this.#unnamed.isReferredTo(reserved)) {
      // `Product[]` needs no name of its own, however often it is used.
      this.#ids.delete(term);
      return body;
    }
    const id = this.#unnamed.define(reserved, body);
    this.#ids.set(term, id);
    return this.#unnamed.refer(id);
  }

  #body(term: Term, path: string[], allowsSchemaKey?: boolean): JSONSchema {
    const shape = shapeOf(term);
    const arms = this.#arms.get(term) ?? [];
    const isAnyValue = isEverything(shape.domain) && shape.objects.some(isBareObject);
    if (isAnyValue && !hasInnerTypes(shape) && arms.length === 0) return { tsType: 'unknown' };
    const siblings = shape.objects.length > 1 ? shape.objects.filter(isPossible) : shape.objects;
    const place = { path, siblings, allowsSchemaKey };
    const unarmed = siblings.filter((object) => !arms.some((arm) => isOfArm(object, arm)));
    const { named, rest } = splitNamed(term, { ...shape, objects: unarmed });
    return union([
      ...this.#namedArms(arms, place),
      ...named.map((each) => this.#reference(each, place)),
      ...this.#factored(rest.objects, place)(rest.objects),
      ...rest.lists.map((list) => this.#containers.list(list, path)),
      ...scalars(term, rest.domain, (each) => this.#type(each, path)),
    ]);
  }

  /** Makes the type of each arm, and refers to the outermost ones. */
  #namedArms(arms: NamedArm[], place: Place): JSONSchema[] {
    const objects = place.siblings.filter((object) => arms.some((arm) => isOfArm(object, arm)));
    const print = this.#factored(objects, place, new Set(arms.map(({ node }) => node)));
    for (const arm of arms) {
      this.#armTypes.set(arm, union(print(objects.filter((object) => isOfArm(object, arm)))));
    }
    return arms
      .filter((arm) => !arms.some((outer) => outer !== arm && arm.trail.includes(outer.node)))
      .map(({ name }) => ({ tsType: this.scope.nameOf({ name, document: this.document }) }));
  }

  /** Writes `A & B` once the document has merged enough types. */
  #unmerged(term: Term, path: string[]): JSONSchema | undefined {
    if (term.kind !== 'all' || isScalar(shapeOf(term).domain)) return undefined;
    const isNamed = (part: Term) => part.kind === 'named';
    const isType = (part: Term) =>
      isNamed(part) || (part.kind === 'holds' && part.role === 'define');
    const isMerge = term.terms.filter(isNamed).length > 1 && term.terms.every(isType);
    if (!isMerge || --this.mergesLeft >= 0) return undefined;
    return { allOf: term.terms.map((part) => this.#type(part, path)) };
  }

  #extension(term: Term, path: string[]): JSONSchema | undefined {
    const found = extension(term);
    if (!found) return undefined;
    const base = this.#type(found.base, path);
    const addsNothing = found.arms.every(({ fields }) => fields.size === 0);
    return addsNothing ? base : { allOf: [base, this.#narrowings(found.arms, path)] };
  }

  /** A named type as a member of a union. */
  #reference(term: NamedTerm, place: Place): JSONSchema {
    const schema = this.#type(term, place.path);
    const { objects, domain } = shapeOf(term);
    const [first] = objects;
    if (!first || domain.kinds.length + domain.values.length > 1) return schema;
    // Another document's root has its `$schema` already.
    const inner = term.node.pointer === '' ? { ...place, allowsSchemaKey: false } : place;
    const own = place.siblings.find((sibling) => objectKey(sibling) === objectKey(first)) ?? first;
    const added = objects.length === 1 ? this.#additions(own, inner) : [];
    if (objects.length > 1 && inner.allowsSchemaKey) added.push(...objects.map(schemaKeyOf));
    const more = withFields({ fields: new Map(), patterns: [], isStrict: false }, ...added);
    return more.fields.size > 0
      ? { allOf: [schema, this.#containers.object(more, place.path)] }
      : schema;
  }

  /** The fields that an object gets from its place. */
  #additions(object: ObjectShape, { siblings, allowsSchemaKey }: Place): Map<string, Field>[] {
    const added = [keysToForbid(object, siblings), borrowedKeys(object, siblings, this.document)];
    return allowsSchemaKey ? [...added, schemaKeyOf(object)] : added;
  }

  /**
   * Declares the fields that the objects share. The result makes the members of a union for any of
   * those objects. `described` are the schemas whose notes are printed elsewhere.
   */
  #factored(objects: ObjectShape[], place: Place, described?: Set<SchemaNode>) {
    const { path, siblings } = place;
    const whole = objects.map((object) => ({
      ...withFields(object, ...this.#additions(object, place)),
      notes: armNotes(object, siblings, described),
    }));
    const factored = factor(whole);
    const arms = new Map(objects.map((object, at) => [object, (factored?.arms ?? whole)[at]]));
    const shared = factored ? this.#sharedFields(factored.shared, path) : undefined;
    return (some: ObjectShape[]): JSONSchema[] => {
      const chosen = some.flatMap((object) => arms.get(object) ?? []);
      if (shared === undefined || chosen.length === 0) {
        return chosen.map((arm) => this.#containers.object(arm, path));
      }
      return [{ allOf: [this.#unnamed.refer(shared), this.#narrowings(chosen, path)] }];
    };
  }

  #sharedFields(object: ObjectShape, path: string[]): number {
    const reserved = this.#unnamed.reserve([...path, 'Fields'], true);
    return this.#unnamed.define(reserved, this.#containers.object(object, path));
  }

  /** The right side of an `&`, where an empty object adds nothing rather than forbids all. */
  #narrowings(arms: ObjectShape[], path: string[]): JSONSchema {
    const narrowing = (arm: ObjectShape) =>
      arm.fields.size > 0 || arm.others ? this.#containers.object(arm, path) : { tsType: '{}' };
    return union(
      alike(arms).flatMap((group) => {
        const inner = factor(group);
        if (!inner) return group.map(narrowing);
        return {
          allOf: [this.#containers.object(inner.shared, path), union(inner.arms.map(narrowing))],
        };
      }),
    );
  }
}

function isOfArm({ origins }: ObjectShape, { node }: NamedArm): boolean {
  return origins?.includes(node) ?? false;
}

/** Conditions that are multiplied out can ask a required object for things that exclude each other. */
function isPossible({ fields }: ObjectShape): boolean {
  return [...fields.values()].every(({ required, term }) => {
    if (!required || term.kind !== 'all') return true;
    const { domain, objects } = shapeOf(term);
    return objects.length > 0 || domain.values.length > 0 || domain.kinds.join() !== 'object';
  });
}

function isBareObject({ fields, patterns, others }: ObjectShape): boolean {
  return fields.size === 0 && patterns.length === 0 && others === ANYTHING;
}

function hasInnerTypes({ objects, lists }: Shape): boolean {
  const isBareList = ({ prefix, items }: ListShape) => prefix.length === 0 && items === ANYTHING;
  return !objects.every(isBareObject) || !lists.every(isBareList);
}
