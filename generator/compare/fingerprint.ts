import { settleComponents, type Graph } from '../model/analysis/components.js';
import { children } from '../model/graph.js';
import type { SchemaDocument, SchemaNode } from '../model/types.js';
import type { Keywords } from '../sample/atoms.js';

/** What stands for a subschema in its parent's signature. */
type Mention = (child: SchemaNode) => string;
type Printer<Value> = (value: Value, mention: Mention) => string;

const sorted = (texts: string[]) => texts.sort().join();
const json = (value: unknown) => JSON.stringify(value);
const jsonSet = (values: unknown[]) => sorted(values.map(json));
const one: Printer<SchemaNode> = (child, mention) => mention(child);
const set: Printer<SchemaNode[]> = (nodes, mention) => sorted(nodes.map(mention));
const byKey: Printer<Map<string, SchemaNode>> = (nodes, mention) =>
  sorted(Array.from(nodes, ([key, child]) => json(key) + mention(child)));

/** Every keyword must be listed, so that a new one cannot go unnoticed. `null` leaves it out. */
const printers: { [Key in keyof Keywords]-?: Printer<NonNullable<Keywords[Key]>> | null } = {
  name: null,
  title: null,
  description: null,
  staysOpen: null,
  isOpen: null,
  readOnly: null,
  writeOnly: null,
  // These two are printed together, since either may be rewritten as the other.
  ref: null,
  allOf: null,
  never: String,
  types: jsonSet,
  const: json,
  enum: jsonSet,
  minimum: String,
  maximum: String,
  exclusiveMinimum: String,
  exclusiveMaximum: String,
  multipleOf: String,
  minLength: String,
  maxLength: String,
  pattern: json,
  format: json,
  assertsFormat: String,
  formatCheck: json,
  prefixItems: (nodes, mention) => nodes.map(mention).join(),
  items: one,
  contains: one,
  containsEvaluates: String,
  minContains: String,
  maxContains: String,
  minItems: String,
  maxItems: String,
  uniqueItems: String,
  unevaluatedItems: one,
  properties: byKey,
  patternProperties: (entries, mention) =>
    sorted(entries.map(({ pattern, schema }) => json(pattern) + mention(schema))),
  additionalProperties: one,
  unevaluatedProperties: one,
  propertyNames: one,
  required: jsonSet,
  dependentRequired: (entries) =>
    sorted(Array.from(entries, ([key, to]) => json(key) + jsonSet(to))),
  dependentSchemas: byKey,
  minProperties: String,
  maxProperties: String,
  anyOf: set,
  oneOf: set,
  not: one,
  conditional: ({ condition, whenTrue, whenFalse }, mention) =>
    [condition, whenTrue, whenFalse].map((child) => child && mention(child)).join(),
  default: json,
  deprecated: String,
};

function signatureOf(node: SchemaNode, mention: Mention): string {
  const parts: string[] = [];
  for (const key in node) {
    const value = node[key as keyof Keywords];
    const print = printers[key as keyof Keywords] as Printer<unknown> | null | undefined;
    if (print && value !== undefined) parts.push(`${key}(${print(value, mention)})`);
  }
  const members = (node.allOf ?? []).map(mention);
  if (node.ref) members.push(mention(node.ref));
  return sorted([...parts, ...members]);
}

/**
 * Numbers schemas by content, across versions: equal numbers mean the same keywords all the way
 * down. Schemas that refer to each other are numbered together.
 */
export class Fingerprints {
  private readonly numbers = new WeakMap<SchemaNode, number>();
  private readonly signatures = new Map<string, number>();
  private readonly labels = new Map<SchemaNode, string>();
  private readonly labelCounts = new Map<SchemaDocument, Map<string, number>>();

  private readonly graph: Graph<SchemaNode> = {
    next: children,
    isSettled: (node) => this.numbers.has(node),
    settle: (component, isCycle) => this.number(component, isCycle),
  };

  readonly of = (node: SchemaNode): number => {
    settleComponents(node, this.graph);
    return this.numbers.get(node) ?? NaN;
  };

  /** One text for a conjunction, whatever its order. */
  ofAll(nodes: readonly SchemaNode[]): string {
    return [...new Set(nodes.map(this.of))].sort((a, b) => a - b).join();
  }

  private number(component: SchemaNode[], isCycle: boolean): void {
    // A cycle within one file is the same whatever that file is called.
    const spansFiles = component.some(({ document }) => document !== component[0]?.document);
    const label = (node: SchemaNode) => json(spansFiles && node.document.path) + this.label(node);
    const mention = (node: SchemaNode) => {
      const number = this.numbers.get(node);
      return number === undefined ? label(node) : `#${number}`;
    };
    const signature = (node: SchemaNode) => signatureOf(node, mention);
    const cycle = isCycle && this.intern(sorted(component.map((it) => label(it) + signature(it))));
    for (const node of component) {
      this.numbers.set(node, this.intern(isCycle ? `${cycle}${label(node)}` : signature(node)));
    }
  }

  private intern(signature: string): number {
    // A bare reference is its target.
    if (/^#\d+$/.test(signature)) return Number(signature.slice(1));
    let number = this.signatures.get(signature);
    if (number === undefined) this.signatures.set(signature, (number = this.signatures.size));
    return number;
  }

  /** Names a member of a cycle by its place in its file, which resolved dynamic references can share. */
  private label(node: SchemaNode): string {
    let label = this.labels.get(node);
    if (label === undefined) {
      const counts = this.labelCounts.get(node.document) ?? new Map<string, number>();
      const count = (counts.get(node.pointer) ?? 0) + 1;
      this.labelCounts.set(node.document, counts.set(node.pointer, count));
      this.labels.set(node, (label = json([node.pointer, count])));
    }
    return label;
  }
}
