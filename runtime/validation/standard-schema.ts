import { isRecord, pointerKeys } from '../json.js';
import type { Issue } from './issue.js';

type Path = (string | number)[];

/** Version 1 of the interface at https://standardschema.dev. */
export interface StandardSchema<Value> {
  readonly '~standard': {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (
      value: unknown,
    ) =>
      | { readonly value: Value; readonly issues?: undefined }
      | { readonly issues: readonly { readonly message: string; readonly path: Path }[] };
    readonly types?: { readonly input: Value; readonly output: Value } | undefined;
  };
}

export function standardSchema<Value>(
  validate: (value: unknown) => Issue[],
): StandardSchema<Value> {
  return {
    '~standard': {
      version: 1,
      vendor: 'adcp-codegen',
      validate(value) {
        const issues = validate(value).map(({ pointer, message }) => ({
          message,
          path: pathOf(value, pointer),
        }));
        return issues.length > 0 ? { issues } : { value: value as Value };
      },
    },
  };
}

/** A pointer's keys, with those that index an array as numbers. */
function pathOf(root: unknown, pointer: string): Path {
  let value = root;
  return pointerKeys(pointer).map((key) => {
    if (Array.isArray(value)) {
      value = value[Number(key)];
      return Number(key);
    }
    value = isRecord(value) ? value[key] : undefined;
    return key;
  });
}
