import type { Json } from '../../runtime/json.js';
import type { SchemaKind } from '../compare/pair.js';
import type { Direction, Side } from '../compare/sides.js';

export type Verdict = boolean | 'unknown';

export type CatalogKind =
  | `${'tool' | 'schema' | 'error-code' | 'required-tool' | 'specialism'}-${'added' | 'removed'}`
  | `operation-${'added' | 'removed' | 'renamed' | 'changed' | 'deprecated'}`
  | 'error-recovery-changed';

/** A whole message that one version accepts and the other rejects. */
export interface Witness {
  /** The tool whose message it is; in a tree without tools, the schema. */
  of: string;
  acceptedBy: Side;
  payload: Json;
}

export interface Usage {
  /** Relative to the project's root, with forward slashes. */
  file: string;
  line: number;
  column: number;
  /** `omit`: an object that lacks a field which is now required. */
  access: 'read' | 'write' | 'omit';
}

export interface Change {
  kind: CatalogKind | SchemaKind;
  /** The tools, or the OpenAPI operations, that it touches. */
  tools: string[];
  /** Set for an operation. There `buyers` are the API's callers, and only they count as breaking. */
  isOperation?: true;
  direction: Direction;
  /** The place on the wire, such as `packages[].budget`; empty for a whole message. */
  path: string;
  /** Whether an exchange that works today can fail. */
  breaking: Verdict;
  breaks: { buyers: Verdict; handlers: Verdict };
  /** Reads on from the path: "is removed". */
  message: string;
  /** The union arm or condition that the change is limited to. */
  when?: string;
  renamedTo?: string;
  /** The tool, schema, error code or specialism, for a change that is not in a schema. */
  name?: string;
  /** Where it is written: a tree path, `#` and a JSON Pointer. */
  schema?: string;
  /** The paths that reach it, by tool; in a tree without tools, by schema. */
  places: { of: string; path: string }[];
  witnesses: Witness[];
  usages: Usage[];
  /** If it may break buyers whom a bridge can serve: the gaps that it leaves in that bridge. */
  gaps?: string[];
}

/** What a bridge to the old release leaves to the user. */
export interface Coverage {
  /** `3.1`. */
  release: string;
  /** Whether the project has that bridge now. */
  isServed: boolean;
  gaps: { name: string; isDecided: boolean }[];
}

export interface Report {
  old: string;
  new: string;
  /** The tools that the report is limited to. */
  limitedTo?: string[];
  /** Set between two releases of one major version of AdCP. */
  bridge?: Coverage;
  /** What a flaw kept from being compared. */
  leftOut?: string[];
  /** The worst first. */
  changes: Change[];
}
