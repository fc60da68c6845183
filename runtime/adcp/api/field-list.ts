import { ToolError } from '../../dispatch/error.js';
import { isRecord } from '../../json.js';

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
 * A treatment for every field that the spec declares, so that one which a spec update adds is a
 * compiler error. A field that holds objects may have a list of its own.
 */
export type FieldList<Value> = {
  readonly [Name in FieldName<Value>]:
    | Treatment
    | ([FieldName<FieldOf<Value, Name>>] extends [never] ? never : FieldList<FieldOf<Value, Name>>);
};

interface AnyList {
  readonly [name: string]: Treatment | AnyList;
}

/** The paths, such as `packages[0].catalogs`, of the unsupported fields that the value has. */
export function unsupportedFields<Value>(
  value: Value,
  list: NoInfer<FieldList<Value>>,
  path = '',
): string[] {
  return [...findUnsupported(value, list as AnyList, path.replace(/\.$/, ''))];
}

/** Throws UNSUPPORTED_FEATURE, with the field, if the value has one that the list does not take. */
export function refuseUnsupported<Value>(
  value: Value,
  list: NoInfer<FieldList<Value>>,
  path = '',
): void {
  const [field] = findUnsupported(value, list as AnyList, path.replace(/\.$/, ''));
  if (field === undefined) return;
  throw new ToolError('UNSUPPORTED_FEATURE', `This seller does not support ${field}.`, { field });
}

function* findUnsupported(value: unknown, list: AnyList, path: string): Generator<string> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries())
      yield* findUnsupported(item, list, `${path}[${index}]`);
  }
  if (!isRecord(value)) return;
  for (const name in value) {
    const [field, treatment] = [value[name], Object.hasOwn(list, name) && list[name]];
    if (field === undefined || treatment === 'honoured') continue;
    const place = path ? `${path}.${name}` : name;
    if (typeof treatment === 'object') yield* findUnsupported(field, treatment, place);
    else if (treatment === 'unsupported' || (treatment === 'unsupportedIfTrue' && field))
      yield place;
  }
}
