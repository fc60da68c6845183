import { memberOf, pointerKeys, type Json, type JsonObject } from './json.js';
import { memoised } from './memoised.js';

/** Each definition as JSON text, by its name in `$defs`. */
type Definitions = Readonly<Record<string, string>>;

interface Parts {
  root: string;
  definitions: Definitions;
  /** The names of the definitions that the root reaches. */
  used: readonly string[];
}

const definitionPrefix = '#/$defs/';

/** Marks an `anyOf` whose members are one schema in several releases, the newest first. */
export const releasesKeyword = 'x-releases';

/** Tools share most definitions, so each is parsed at most once. */
const parsedOf = memoised((_definitions: Definitions) => new Map<string, Json>());

/** By each part of a parsed schema that has a `$ref`: the schema in which to resolve it. */
const owners = new WeakMap<object, WireSchema>();

/** What a part of a `WireSchema`'s root, or of a definition, refers to. */
export function targetOf(part: JsonObject): Json | undefined {
  return owners.get(part)?.resolve(part['$ref'] as string);
}

/** The complete JSON Schema 2020-12 of a request or a reply. Nothing is read until it is needed. */
export class WireSchema {
  readonly #load: () => Parts;
  #loaded: Parts | undefined;
  #root: JsonObject | undefined;
  #text: string | undefined;
  #value: JsonObject | undefined;

  constructor(load: () => Parts) {
    this.#load = load;
  }

  /** The schema that takes what any of these takes, for a tool that is served in several releases. */
  static acrossReleases(newest: WireSchema, older: readonly WireSchema[]): WireSchema {
    if (older.length === 0) return newest;
    return new WireSchema(() => {
      const releases = [newest, ...older];
      const definitions: Record<string, string> = {};
      const anyOf = releases.map((release, index) => {
        const { root, definitions: own, used } = release.#parts;
        const reference = `"$ref":"${definitionPrefix}`;
        const renamed = (text = '') => text.replaceAll(reference, () => `${reference}${index}.`);
        for (const name of used) definitions[`${index}.${name}`] = renamed(own[name]);
        return { ...(JSON.parse(renamed(root)) as JsonObject), $schema: undefined };
      });
      const type = releases.every(({ isObject }) => isObject) ? 'object' : undefined;
      const root = { $schema: newest.root['$schema'], type, [releasesKeyword]: true, anyOf };
      return { root: JSON.stringify(root), definitions, used: Object.keys(definitions) };
    });
  }

  get #parts(): Parts {
    return (this.#loaded ??= this.#load());
  }

  /** The whole schema, with its `$defs`. */
  get text(): string {
    return (this.#text ??= this.#join());
  }

  #join(): string {
    const { root, definitions, used } = this.#parts;
    const entries = used.map((name) => `${JSON.stringify(name)}:${definitions[name]}`);
    return used.length > 0 ? `${root.slice(0, -1)},"$defs":{${entries.join()}}}` : root;
  }

  get value(): JsonObject {
    return (this.#value ??= JSON.parse(this.text) as JsonObject);
  }

  /** About the length of `text`, without building it. */
  get size(): number {
    const { root, definitions, used } = this.#parts;
    return used.reduce((size, name) => size + (definitions[name]?.length ?? 0), root.length);
  }

  /** The schema without the shared definitions, which `resolve` gives. */
  get root(): JsonObject {
    return (this.#root ??= this.#parse(this.#parts.root) as JsonObject);
  }

  /** Whether the root says `type: "object"`, which MCP before 2026-07-28 requires of outputs. */
  get isObject(): boolean {
    return this.root['type'] === 'object';
  }

  /** The target of a `$ref`, always as the same object. */
  resolve(reference: string): Json {
    const { definitions } = this.#parts;
    const name = reference.slice(definitionPrefix.length);
    const text = Object.hasOwn(definitions, name) ? definitions[name] : undefined;
    if (text === undefined)
      return (pointerKeys(reference).reduce(memberOf, this.root) ?? true) as Json;
    const parsed = parsedOf(definitions);
    if (!parsed.has(name)) parsed.set(name, this.#parse(text));
    return parsed.get(name) ?? true;
  }

  #parse(text: string): Json {
    const parts = [JSON.parse(text) as Json];
    for (const part of parts) {
      if (typeof part !== 'object' || part === null) continue;
      if ('$ref' in part && typeof part['$ref'] === 'string') owners.set(part, this);
      for (const member of Object.values(part)) parts.push(member);
    }
    return parts[0]!;
  }
}

/**
 * Joins a generated root to the generated definitions that it uses. Tools share most definitions,
 * so each is stored once, as text that costs neither the compiler nor the boot anything to read.
 */
export function wireSchema(
  root: string,
  definitions: Definitions,
  used: readonly string[],
): WireSchema {
  return new WireSchema(() => ({ root, definitions, used }));
}
