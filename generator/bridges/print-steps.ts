import { innerSteps } from '../compare/bridge/index.js';
import type { Guarded, PlannedDemand, PlannedSteps } from '../compare/bridge/types.js';
import { block, fitted, propertyKey, quote } from '../emit/source.js';
import { camelCase } from '../model/names.js';
import type { SchemaNode } from '../model/types.js';

/** Declares each planned `Steps` as a constant, and equal ones only once. */
export class StepsPrinter {
  readonly #checkOf: (schema: SchemaNode) => string;
  readonly #names = new Map<PlannedSteps, string>();
  readonly #namesByText = new Map<string, string>();
  readonly #taken = new Set<string>();
  /** For each one that is being printed: whether something inside it has referred back to it. */
  readonly #underway = new Map<PlannedSteps, boolean>();
  readonly #declarations: string[] = [];

  /** `checkOf` names the validator of a schema. */
  constructor(checkOf: (schema: SchemaNode) => string) {
    this.#checkOf = checkOf;
  }

  /** An expression for the steps. `verb` begins the names of new constants. */
  refer(steps: PlannedSteps, verb: 'lift' | 'lower'): string {
    const known = this.#names.get(steps);
    if (known !== undefined && !this.#underway.has(steps)) return known;
    if (known !== undefined) {
      this.#underway.set(steps, true);
      return `() => ${known}`;
    }
    const name = this.#freeName(camelCase(`${verb} ${steps.place.name}`));
    this.#names.set(steps, name);
    this.#underway.set(steps, false);
    const text = this.#text(steps, (inner) => this.refer(inner, verb));
    const twin = this.#underway.get(steps) ? undefined : this.#namesByText.get(text);
    this.#underway.delete(steps);
    if (twin) {
      this.#taken.delete(name);
      this.#names.set(steps, twin);
      return twin;
    }
    this.#namesByText.set(text, name);
    this.#declarations.push(`const ${name}: Steps = ${text};\n`);
    return name;
  }

  toString(): string {
    return this.#declarations.join('\n');
  }

  #text(steps: PlannedSteps, refer: (inner: PlannedSteps) => string): string {
    const { cases, drop, fields, entries, knownKeys, items, minSize, demands } = steps;
    const guarded = ({ when, steps: inner }: Guarded) =>
      `{ ${when ? `when: ${this.#checkOf(when)}, ` : ''}steps: ${refer(inner)} }`;
    const required = steps.required.filter((key) => {
      return fields.has(key) || demands.some((demand) => demand.key === key);
    });
    const mayShrink = drop.length > 0 || knownKeys || innerSteps(steps).length > cases.length;
    const members = [
      list('drop', drop.map(quote)),
      list(
        'fields',
        [...fields].map(([key, inner]) => `${propertyKey(key)}: ${refer(inner)}`),
        '{}',
      ),
      list('entries', entries.map(guarded)),
      knownKeys && `knownKeys: ${this.#checkOf(knownKeys)}`,
      items && `items: ${refer(items)}`,
      list('required', required.map(quote)),
      minSize > 0 && mayShrink && `minSize: ${minSize}`,
      list('cases', cases.map(guarded)),
      list(
        'demands',
        demands.map((demand) => this.#demand(demand)),
      ),
    ].filter((member) => typeof member === 'string');
    return block('{}', members);
  }

  #demand({ schema, place, key, renames, isOption }: PlannedDemand): string {
    const members = [`isMet: ${this.#checkOf(schema)}`, `gap: ${quote(place.name)}`];
    if (key !== undefined) members.push(`key: ${quote(key)}`);
    if (renames !== undefined) members.push(`renames: ${quote(renames)}`);
    if (isOption) members.push('isOption: true');
    return `{ ${members.join(', ')} }`;
  }

  #freeName(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.#taken.has(name); count++) name = `${wanted}${count}`;
    this.#taken.add(name);
    return name;
  }
}

/** `undefined` for an empty list. */
function list(key: string, items: string[], brackets = '[]'): string | undefined {
  return items.length > 0 ? `${key}: ${fitted(brackets, items, 94 - key.length, 1)}` : undefined;
}
