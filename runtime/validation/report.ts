import { pointerSegment } from '../json.js';

/** An explanation stops at this many issues. */
export const maxIssues = 100;

/** The keys of an object that any schema applied to it declares. */
export type DeclaredKeys = (owner: object) => unknown[];

export interface Fault {
  keyword: string;
  message: string;
  /** What would pass, as it reads after "must be". A union joins those of its arms. */
  expected?: string;
  /** A better message that costs a search, so it is worked out only for the faults that are kept. */
  improve?(declaredKeys: DeclaredKeys): string | undefined;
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

const needsEscape = /[~/]/;

/** A place in the value, where faults are recorded. */
export class Report {
  /** How many of the value's fields the schema knows: a sign of the arm that a union meant. */
  knownFields = 0;
  /** How many of those have the constant that the schema asks for: a stronger sign. */
  matchedTags = 0;
  /** The object that holds this place, if it is a field. */
  owner: object | undefined;

  private constructor(
    readonly findings: Finding[],
    private readonly declared: Report[],
    readonly parent?: Report,
    readonly key: string | number = '',
  ) {}

  static start(): Report {
    return new Report([], []);
  }

  get isFull(): boolean {
    return this.findings.length >= maxIssues;
  }

  at(key: string | number): Report {
    return new Report(this.findings, this.declared, this, key);
  }

  field(owner: object, key: string): Report {
    const place = this.at(key);
    place.owner = owner;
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
    this.declared.push(this);
  }

  declaredKeys(owner: object): unknown[] {
    return this.declared.filter((place) => place.owner === owner).map(({ key }) => key);
  }

  add(fault: Fault): false {
    this.include([{ pointer: '', depth: 0, fault }]);
    return false;
  }

  /** Runs a check apart, with pointers that start here, so that its findings can be weighed. */
  trial<Value>(check: Check<Value>, value: Value): Report {
    const trial = new Report([], this.declared);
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
    if (this.isFull) return;
    let pointer = '';
    let depth = 0;
    for (let { key, parent } = this as Report; parent; { key, parent } = parent) {
      pointer = `/${typeof key === 'string' && needsEscape.test(key) ? pointerSegment(key) : key}${pointer}`;
      depth++;
    }
    for (const found of findings) {
      this.findings.push({
        pointer: pointer + found.pointer,
        depth: depth + found.depth,
        fault: found.fault,
      });
      if (this.isFull) return;
    }
  }
}
