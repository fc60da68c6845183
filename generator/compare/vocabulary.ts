import { isRecord, type Json } from '../../runtime/json.js';
import { declaredFields, declaringSchemas } from '../model/analysis/declared.js';
import { isAnything } from '../model/graph.js';
import type { SchemaNode } from '../model/types.js';
import { derive } from '../sample/atoms.js';
import { itemSchemas } from '../sample/constraints.js';
import { withoutFields } from '../sample/goals.js';
import { matches } from '../sample/pattern.js';
import { satisfies } from '../sample/satisfies.js';

const known = new WeakMap<readonly SchemaNode[], Vocabulary>();

export function vocabularyOf(nodes: readonly SchemaNode[]): Vocabulary {
  let vocabulary = known.get(nodes);
  if (!vocabulary) known.set(nodes, (vocabulary = new Vocabulary(nodes)));
  return vocabulary;
}

/** The fields that some schemas declare for one value, in any arm or branch. */
export class Vocabulary {
  readonly fields: Map<string, SchemaNode[]>;
  private readonly branches: SchemaNode[];

  constructor(nodes: Iterable<SchemaNode>) {
    this.branches = declaringSchemas(nodes);
    this.fields = declaredFields(this.branches);
  }

  /** Whether it is free-form. A whole message that declares nothing is empty, not free-form. */
  get isBag(): boolean {
    const [first] = this.branches;
    return this.fields.size === 0 && (!first || first !== first.document.root);
  }

  /** Whether a payload written for these schemas has any business using the key. */
  mayUse(key: string): boolean {
    return (
      this.isBag ||
      this.fields.has(key) ||
      this.schemasOf(key).length > 0 ||
      this.branches.some((branch) => branch.staysOpen ?? branch.required?.includes(key))
    );
  }

  /** The declarations of a field, or else what maps say of their values. */
  schemasOf(key: string): SchemaNode[] {
    const declared = this.fields.get(key);
    if (declared?.length) return declared;
    return this.branches.flatMap(({ patternProperties = [], additionalProperties: rest }) => [
      ...patternProperties.filter((it) => matches(it.pattern, key)).map((it) => it.schema),
      ...(rest && !rest.never && !isAnything(rest) ? [rest] : []),
    ]);
  }

  /**
   * Payloads are taken to follow their version: they have no field that only the `other` version
   * declares, and each field fits one of its declarations. If the value does not, returns a schema
   * that rules its fault out.
   */
  banOnMisuse(value: Json, other: Vocabulary): SchemaNode | undefined {
    const [origin] = this.branches;
    if (!origin || typeof value !== 'object') return undefined;
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        const items = this.ofItem(index).banOnMisuse(item, other.ofItem(index));
        if (items) return derive(origin, { items });
      }
    } else if (isRecord(value)) {
      const isStranger = (key: string) => other.fields.has(key) && !this.mayUse(key);
      if (Object.keys(value).some(isStranger)) {
        return withoutFields(origin, [...other.fields.keys()].filter(isStranger));
      }
      for (const [key, field] of Object.entries(value)) {
        const anyOf = this.fields.get(key);
        const ban =
          anyOf?.length && anyOf.every((declaration) => !satisfies(declaration, field))
            ? derive(origin, { anyOf })
            : this.ofField(key).banOnMisuse(field, other.ofField(key));
        if (ban) return derive(origin, { properties: new Map([[key, ban]]) });
      }
    }
    return undefined;
  }

  private ofField(key: string): Vocabulary {
    return vocabularyOf(this.schemasOf(key));
  }

  private ofItem(index: number): Vocabulary {
    return new Vocabulary(itemSchemas({ plain: this.branches, rules: [] }, index));
  }
}
