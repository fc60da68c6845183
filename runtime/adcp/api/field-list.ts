import { ToolError } from '../../dispatch/error.js';
import { fieldPath } from '../../dispatch/issues.js';
import { isRecord, pointerSegment } from '../../json.js';
import { isPassedOver } from '../protocol/passed-over.js';

/**
 * What a handler does with a field. `ignored` is a claim that ignoring it harms no buyer.
 * `unsupportedIfTrue` is for a switch whose `false` asks for nothing.
 */
export type Treatment = 'honoured' | 'ignored' | 'unsupported' | 'unsupportedIfTrue';

/** The fields of an object, or of each item in a list, in any arm of a union. */
export type FieldName<Value> = Value extends readonly (infer Item)[]
  ? FieldName<Item>
  : Value extends object
    ? Allowed<Value, keyof Value> & string
    : never;

/** Leaves out a field that the schema forbids. */
type Allowed<Value, Name extends keyof Value> = Name extends unknown
  ? [Value[Name]] extends [undefined]
    ? never
    : Name
  : never;

type FieldOf<Value, Name> = Value extends readonly (infer Item)[]
  ? FieldOf<Item, Name>
  : Name extends keyof Value
    ? Value[Name]
    : never;

/**
 * What a handler does with each field. One that the spec declares and the list lacks is
 * unsupported, so a spec update cannot slip a field past it. A field that holds objects may have a
 * list of its own.
 */
export type FieldList<Value> = {
  readonly [Name in FieldName<Value>]?:
    | Treatment
    | ([FieldName<FieldOf<Value, Name>>] extends [never] ? never : FieldList<FieldOf<Value, Name>>);
};

export interface AnyList {
  readonly [name: string]: Treatment | AnyList | undefined;
}

/** The paths, such as `packages[0].catalogs`, of the unsupported fields that the value has. */
export function unsupportedFields<Value>(
  value: Value,
  list: NoInfer<FieldList<Value>>,
  path = '',
): string[] {
  const start = path.replace(/\.$/, '');
  return Array.from(findUnsupported(value, list as AnyList, ''), (pointer) =>
    fieldPath(start ? `/${pointerSegment(start)}${pointer}` : pointer),
  );
}

/** Throws UNSUPPORTED_FEATURE, with the fields, if the value has any that the list does not take. */
export function refuseUnsupported<Value>(
  value: Value,
  list: NoInfer<FieldList<Value>>,
  path = '',
): void {
  const fields = unsupportedFields(value, list, path);
  if (fields.length > 0) throw unsupported(fields.map((field) => ({ field })));
}

const MAX_NAMED = 10;

/** The refusal of these fields. `what` narrows one to some of its values. */
export function unsupported(faults: readonly { field: string; what?: string }[]): ToolError {
  const named = faults.slice(0, MAX_NAMED).map(({ field, what }) => `${what ?? ''}${field}`);
  if (faults.length > MAX_NAMED) named.push(`and ${faults.length - MAX_NAMED} more`);
  const issues = faults.map(({ field }) => ({
    pointer: `/${field.replaceAll(/\]?[.[]/g, '/').replace(/\]$/, '')}`,
    keyword: 'not',
    message: 'is not supported',
  }));
  const message = `This seller does not support ${named.join(', ')}.`;
  return new ToolError('UNSUPPORTED_FEATURE', message, { field: faults[0]?.field, issues });
}

function* findUnsupported(value: unknown, list: AnyList, pointer: string): Generator<string> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries())
      yield* findUnsupported(item, list, `${pointer}/${index}`);
  }
  if (!isRecord(value)) return;
  for (const [name, field] of Object.entries(value)) {
    const listed = Object.hasOwn(list, name) ? list[name] : undefined;
    const treatment = listed ?? (isPassedOver(value, name) ? 'ignored' : 'unsupported');
    if (field === undefined || treatment === 'honoured') continue;
    const place = `${pointer}/${pointerSegment(name)}`;
    if (typeof treatment === 'object') yield* findUnsupported(field, treatment, place);
    else if (treatment === 'unsupported' || (treatment === 'unsupportedIfTrue' && field))
      yield place;
  }
}
