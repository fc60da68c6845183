import type { Condition, Exclusion, Tag } from '../../../runtime/fields/table.js';
import { isPrimitive } from '../../model/analysis/json-types.js';
import { domainOf } from '../../model/shape/domain.js';
import { variantsOf } from '../../model/shape/objects.js';
import { armsByTag } from '../../model/analysis/tags.js';
import { fieldKey, type ObjectShape, typeKey } from '../../model/shape/index.js';
import { taggedArmOf } from '../../model/shape/tagged-arm.js';
import { type Field, isForbidden } from '../../model/shape/variant.js';

/** For each group of arms, how to tell that a value can be one of them. */
export function conditionsOf(groups: ObjectShape[][]): Condition[][] {
  const arms = groups.flat();
  const keys = [...(arms[0]?.fields.keys() ?? [])];
  const common = new Set(keys.filter((key) => isSameInAll(arms, key)));
  const groupOfArm = groups.flatMap((group, index) => group.map(() => index));
  const tags = keys.flatMap((key) => {
    const byValue = common.has(key) ? undefined : armsByTag(arms.map(taggedArmOf), key);
    return byValue ? [{ key, byValue }] : [];
  });
  const allKeys = new Set(arms.flatMap(({ fields }) => [...fields.keys()]));
  const telling = new Set([...allKeys].filter((key) => !hasSameValuesInAll(arms, key)));
  return groups.map((group, index) => {
    for (const { key, byValue } of tags) {
      const values = [...new Set(group.flatMap((arm) => taggedArmOf(arm).valuesOf(key) ?? []))];
      const isOwn = (value: Tag) => byValue.get(value)?.every((arm) => groupOfArm[arm] === index);
      if (values.every(isOwn)) return [{ tags: { [key]: values } }];
    }
    const conditions = group.map((arm) => conditionOf(arm, common, telling));
    return [...new Map(conditions.map((each) => [JSON.stringify(each), each])).values()];
  });
}

function isSameInAll(arms: ObjectShape[], key: string): boolean {
  const types = arms.map(({ fields }) => fields.get(key)).map((field) => field && fieldKey(field));
  return new Set(types).size === 1;
}

/** Whether the arms differ only in whether they require or forbid the field. */
function hasSameValuesInAll(arms: ObjectShape[], key: string): boolean {
  const allowed = arms.map(({ fields }) => fields.get(key)).filter((it) => !it || !isForbidden(it));
  return allowed.length > 1 && new Set(allowed.map((it) => it && typeKey(it.term))).size === 1;
}

function conditionOf(arm: ObjectShape, common: Set<string>, telling: Set<string>): Condition {
  const own = [...arm.fields].filter(([key]) => !common.has(key));
  const keysWhere = (test: (field: Field) => boolean) =>
    own.filter(([, field]) => test(field)).map(([key]) => key);
  const tags = own.flatMap(([key, field]): [string, Tag[]][] => {
    const values = telling.has(key) && !isForbidden(field) && taggedArmOf(arm).valuesOf(key);
    return values ? [[key, [...values]]] : [];
  });
  const required = keysWhere((field) => field.required);
  const forbidden = keysWhere(isForbidden);
  const unless = arm.isWidened ? [] : own.flatMap(([key, field]) => exclusionsOf(key, field));
  return {
    ...(unless.length > 0 && { unless }),
    ...(tags.length > 0 && { tags: Object.fromEntries(tags) }),
    ...(required.length > 0 && { required }),
    ...(forbidden.length > 0 && { forbidden }),
  };
}

/** What the arm after a failed `if` cannot have: values of a field, or of a field within that. */
function exclusionsOf(key: string, { term }: Field): Exclusion[] {
  const [only, second] = domainOf(term).kinds.includes('object') ? variantsOf(term) : [];
  const inner = only && !second ? [...only.fields] : [];
  return [
    { path: [key], term },
    ...inner.map(([innerKey, field]) => ({ path: [key, innerKey], term: field.term })),
  ].flatMap((each) => {
    const values = domainOf(each.term).excluded.filter(isPrimitive);
    return values.length > 0 ? { path: each.path, values } : [];
  });
}
