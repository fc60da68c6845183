import type { Condition, Tag } from '../../../runtime/fields/table.js';
import { domainOf, isScalar } from '../../model/shape/domain.js';
import { fieldKey, type ObjectShape } from '../../model/shape/index.js';
import { type Field, isForbidden } from '../../model/shape/variant.js';

/** For each group of arms, how to tell that a value can be one of them. */
export function conditionsOf(groups: ObjectShape[][]): Condition[][] {
  const arms = groups.flat();
  const keys = [...(arms[0]?.fields.keys() ?? [])];
  const common = new Set(keys.filter((key) => isSameInAll(arms, key)));
  const tags = keys.flatMap((key) => (common.has(key) ? [] : (tagOwners(groups, key) ?? [])));
  return groups.map((group, index) => {
    for (const { key, byGroup, owners } of tags) {
      const values = byGroup[index] ?? [];
      if (values.every((value) => owners.get(value) === 1)) return [{ tags: { [key]: values } }];
    }
    const conditions = group.map((arm) => conditionOf(arm, common));
    return [...new Map(conditions.map((each) => [JSON.stringify(each), each])).values()];
  });
}

function tagsOf(field: Field): Tag[] | undefined {
  const domain = domainOf(field.term);
  if (domain.kinds.length > 0 || !isScalar(domain) || isForbidden(field)) return undefined;
  return domain.values as Tag[];
}

/** If the key is a tag in every arm: each group's values, and how many groups have each value. */
function tagOwners(groups: ObjectShape[][], key: string) {
  const byGroup: Tag[][] = [];
  for (const group of groups) {
    const values = new Set<Tag>();
    for (const { fields } of group) {
      const field = fields.get(key);
      const tags = field?.required && tagsOf(field);
      if (!tags) return undefined;
      for (const tag of tags) values.add(tag);
    }
    byGroup.push([...values]);
  }
  const owners = new Map<Tag, number>();
  for (const value of byGroup.flat()) owners.set(value, (owners.get(value) ?? 0) + 1);
  return { key, byGroup, owners };
}

function isSameInAll(arms: ObjectShape[], key: string): boolean {
  const types = arms.map(({ fields }) => fields.get(key)).map((field) => field && fieldKey(field));
  return new Set(types).size === 1;
}

function conditionOf({ fields }: ObjectShape, common: Set<string>): Condition {
  const own = [...fields].filter(([key]) => !common.has(key));
  const keysWhere = (test: (field: Field) => boolean) =>
    own.filter(([, field]) => test(field)).map(([key]) => key);
  const tags = own.flatMap(([key, field]): [string, Tag[]][] => {
    const values = tagsOf(field);
    return values ? [[key, values]] : [];
  });
  const required = keysWhere((field) => field.required);
  const forbidden = keysWhere(isForbidden);
  return {
    ...(tags.length > 0 && { tags: Object.fromEntries(tags) }),
    ...(required.length > 0 && { required }),
    ...(forbidden.length > 0 && { forbidden }),
  };
}
