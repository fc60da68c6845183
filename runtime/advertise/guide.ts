import type { Json } from '../json.js';

/**
 * What a server tells a model about one tool. A path has a dot between fields, and nothing for a
 * list or a map: `packages.catalogs`. One that starts with `*.` matches at any depth. A last part
 * such as `asset_type=zip` names the variant of a union that has this tag.
 */
export interface ToolGuide {
  description?: string;
  /** Still allowed by the advertised schema, but marked as not supported. */
  unsupported?: readonly string[];
  /** By the path of an object: its only supported fields. */
  only?: Readonly<Record<string, readonly string[]>>;
  /** Shown before other fields, where there is not room for all. */
  first?: readonly string[];
  /** Taken, but seldom needed, so shown in the fewest words. */
  rare?: readonly string[];
  /** By path: shown in place of the field's own description. The path `''` is the whole input. */
  notes?: Readonly<Record<string, string>>;
  /** By path: values that are shown in place of the field's form. */
  examples?: Readonly<Record<string, Json[]>>;
}

export interface Guide {
  /** The order of calls: MCP's `instructions`, and the description in the A2A agent card. */
  instructions?: string;
  /** By name. What `*` says holds for every tool. */
  tools?: Readonly<Record<string, ToolGuide>>;
}

/** A function gets the names of the served tools, and is asked again for each list. */
export type GuideOption = Guide | ((served: readonly string[]) => Guide);

/** Later texts replace earlier ones, and paths add up. */
export function mergeGuides(...guides: (Guide | undefined)[]): Guide {
  const names = new Set(guides.flatMap((guide) => Object.keys(guide?.tools ?? {})));
  const tools = Array.from(names, (name) => {
    return [name, mergeToolGuides(guides.map((guide) => guide?.tools?.[name]))] as const;
  });
  return {
    instructions: guides.findLast((guide) => guide?.instructions !== undefined)?.instructions,
    tools: Object.fromEntries(tools),
  };
}

export function mergeToolGuides(guides: (ToolGuide | undefined)[]): ToolGuide {
  return {
    description: guides.findLast((guide) => guide?.description !== undefined)?.description,
    unsupported: guides.flatMap((guide) => guide?.unsupported ?? []),
    only: Object.fromEntries(guides.flatMap((guide) => Object.entries(guide?.only ?? {}))),
    first: guides.flatMap((guide) => guide?.first ?? []),
    rare: guides.flatMap((guide) => guide?.rare ?? []),
    notes: Object.fromEntries(guides.flatMap((guide) => Object.entries(guide?.notes ?? {}))),
    examples: Object.fromEntries(guides.flatMap((guide) => Object.entries(guide?.examples ?? {}))),
  };
}

/** Looks up what a guide says of a field, by the names that lead to it. */
export class Advice {
  readonly #unsupported: ReadonlySet<string>;
  readonly #only: ReadonlyMap<string, readonly string[]>;
  readonly #first: ReadonlySet<string>;
  readonly #rare: ReadonlySet<string>;
  readonly #notes: ReadonlyMap<string, string>;
  readonly #examples: ReadonlyMap<string, Json[]>;

  constructor({ unsupported, only = {}, first, rare, notes = {}, examples = {} }: ToolGuide = {}) {
    this.#unsupported = new Set(unsupported);
    this.#only = new Map(Object.entries(only));
    this.#first = new Set(first);
    this.#rare = new Set(rare);
    this.#notes = new Map(Object.entries(notes));
    this.#examples = new Map(Object.entries(examples));
  }

  get isEmpty(): boolean {
    const said = [this.#unsupported, this.#only, this.#rare, this.#notes, this.#examples];
    return said.every(({ size }) => size === 0);
  }

  isUnsupported(path: readonly string[]): boolean {
    const [name = ''] = path.slice(-1);
    const isLeftOut = (holder: string) => this.#only.get(holder)?.includes(name) === false;
    return (
      spellings(path).some((each) => this.#unsupported.has(each)) ||
      (!name.includes('=') && spellings(path.slice(0, -1)).some(isLeftOut))
    );
  }

  isFirst(path: readonly string[]): boolean {
    return spellings(path).some((each) => this.#first.has(each));
  }

  isRare(path: readonly string[]): boolean {
    return spellings(path).some((each) => this.#rare.has(each));
  }

  /** Sorts an object's optional fields. Where many are not supported, those are not listed. */
  sort(path: readonly string[], optional: readonly string[]) {
    const refused = optional.filter((key) => this.isUnsupported([...path, key]));
    const rare = optional.filter((key) => !refused.includes(key) && this.isRare([...path, key]));
    // The rare ones must then be listed at once, which takes room too.
    if (refused.length > Math.max(2, optional.length / (rare.length > 0 ? 2 : 3))) {
      return { usual: optional.filter((key) => !refused.includes(key)), rare: [], hasOthers: true };
    }
    return { usual: optional.filter((key) => !rare.includes(key)), rare, hasOthers: false };
  }

  noteOn(path: readonly string[]): string | undefined {
    return spellings(path).flatMap((each) => this.#notes.get(each) ?? [])[0];
  }

  examplesOf(path: readonly string[]): Json[] | undefined {
    return spellings(path)
      .map((each) => this.#examples.get(each))
      .find((each) => each?.length);
  }
}

/** The most exact first. */
function spellings(path: readonly string[]): string[] {
  return [path.join('.'), ...path.map((_, index) => `*.${path.slice(index).join('.')}`)];
}
