import { pruneUndeclared } from '../../runtime/fields/index.js';
import { pointerKeys } from '../../runtime/json.js';
import { maxIssues, type Issue } from '../../runtime/validation/index.js';
import { fieldName } from '../../runtime/validation/messages.js';
import { fieldTableOf } from '../emit/fields/index.js';
import { compileValidator } from '../emit/validators/in-process.js';
import { locateInData } from '../load/files/data-file.js';
import type { Position } from '../load/files/json-file.js';
import type { SchemaNode } from '../model/types.js';
import type { Payload } from './payloads.js';

export interface Undeclared {
  pointer: string;
  likely?: string;
  message: string;
}

export type Placed<Finding> = { file: string } & Position & Finding;

export interface Findings {
  issues: Placed<Issue>[];
  undeclared: Placed<Undeclared>[];
}

/** Makes the function that finds a payload's issues and undeclared fields, and their places. */
export function inspector(schema: SchemaNode): (payload: Payload, file: string) => Findings {
  const validator = compileValidator(schema);
  const fields = fieldTableOf(schema);
  return ({ value, text, line: firstLine }, file) => {
    const place = <Finding extends { pointer: string }>(finding: Finding): Placed<Finding> => {
      const { line, column } = locateInData(text, file, finding.pointer);
      return { file, line: firstLine + line - 1, column, ...finding };
    };
    const issues = validator.validate(value);
    // A closed object's extra field is an issue already.
    const pruned = pruneUndeclared(fields, value);
    const undeclared = [...pruned.undeclared, ...(pruned.nearMisses ?? [])]
      .slice(0, maxIssues)
      .filter(({ pointer }) => !issues.some((issue) => issue.pointer === pointer))
      .map((field) => ({ ...field, message: describe(field) }));
    return { issues: issues.map(place), undeclared: undeclared.map(place) };
  };
}

function describe({ pointer, likely }: Omit<Undeclared, 'message'>): string {
  const hint = likely === undefined ? '' : `; did you mean ${fieldName(likely)}?`;
  return `${fieldName(pointerKeys(pointer).at(-1) ?? '')} is not in the spec${hint}`;
}
