import { pointerSegment } from '../json.js';

/** An explanation stops at this many issues. */
export const maxIssues = 100;

/** What a better message may look up. They are handed in, so that a verdict alone needs none. */
export interface Searches {
  nearest: (word: string, candidates: string[]) => string | undefined;
  nearestField: (key: string, candidates: readonly string[]) => string | undefined;
  /** The keys of an object that no schema applied to it declares. */
  undeclaredKeys: (owner: Record<string, unknown>) => string[];
}

export interface Fault {
  keyword: string;
  message: string;
  /** What would pass, as it reads after "must be". A union joins those of its arms. */
  expected?: string;
  /** A better message that costs a search, so it is worked out only for the faults that are kept. */
  improve?(searches: Searches): string | undefined;
}

export interface Finding {
  pointer: string;
  /** How many keys the pointer has. */
  depth: number;
  fault: Fault;
}

/**
 * Compiled from one schema. Without a report, it returns the verdict at the first fault. With one,
 * it goes on and records each fault, and the report holds the verdict.
 */
export type Check<Value = unknown> = (value: Value, report?: Report) => boolean;

/**
 * A place in the value, where faults are recorded. Each level has one, which moves from key to key,
 * so a place is valid only until its parent is asked for the next.
 */
export class Report {
  /** How many of the value's fields the schema knows: a sign of the arm that a union meant. */
  knownFields = 0;
  /** How many of those have the constant that the schema asks for: a stronger sign. */
  matchedTags = 0;
  /** The object that holds this place, if it is a field. */
  owner: object | undefined;
  key: string | number = '';
  readonly findings: Finding[];
  readonly parent: Report | undefined;
  /** Each declared field as two entries: its object, then its key. */
  readonly #declared: unknown[];
  #child: Report | undefined;

  constructor(findings: Finding[] = [], declared: unknown[] = [], parent?: Report) {
    this.findings = findings;
    this.#declared = declared;
    this.parent = parent;
  }

  get isFull(): boolean {
    return this.findings.length >= maxIssues;
  }

  at(key: string | number): Report {
    return this.field(undefined, key);
  }

  field(owner: object | undefined, key: string | number): Report {
    const place = (this.#child ??= new Report(this.findings, this.#declared, this));
    place.owner = owner;
    place.key = key;
    return place;
  }

  /** The place of a field that the schema is known to declare. */
  known(owner: object, key: string): Report {
    const place = this.field(owner, key);
    place.declare();
    return place;
  }

  declare(): void {
    if (!this.owner || !this.parent) return;
    this.parent.knownFields++;
    this.#declared.push(this.owner, this.key);
  }

  declaredKeys(owner: object): unknown[] {
    const declared = this.#declared;
    const keys: unknown[] = [];
    for (let index = 0; index < declared.length; index += 2) {
      if (declared[index] === owner) keys.push(declared[index + 1]);
    }
    return keys;
  }

  add(fault: Fault): false {
    this.#record('', 0, fault);
    return false;
  }

  /** Runs a check apart, with pointers that start here, so that its findings can be weighed. */
  trial<Value>(check: Check<Value>, value: Value): Report {
    const trial = new Report([], this.#declared);
    check(value, trial);
    return trial;
  }

  adopt(trial: Report): boolean {
    this.knownFields += trial.knownFields;
    this.matchedTags += trial.matchedTags;
    this.include(trial.findings);
    return trial.findings.length === 0;
  }

  include(findings: readonly Finding[]): void {
    for (const { pointer, depth, fault } of findings) this.#record(pointer, depth, fault);
  }

  /** Records a fault at a pointer that starts here. */
  #record(pointer: string, depth: number, fault: Fault): void {
    if (this.isFull) return;
    for (let { key, parent } = this as Report; parent; { key, parent } = parent) {
      pointer = `/${pointerSegment(key)}${pointer}`;
      depth++;
    }
    this.findings.push({ pointer, depth, fault });
  }
}
