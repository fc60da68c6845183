import type { Condition, Tag } from '../../../runtime/fields/table.js';
import { domainOf, isScalar } from '../../model/shape/domain.js';
import { fieldKey, type ObjectShape } from '../../model/shape/index.js';
import { type Field, isForbidden } from '../../model/shape/variant.js';

/** For each group of arms, how to tell that a value can be one of them. */
export function conditionsOf(groups: ObjectShape[][]): Condition[][] {
  const arms = groups.flat();
  const keys = [...(arms[0]?.fields.keys() ?? [])];
  for (const key of keys) {
    const tags = tagsByGroup(groups, key);
    if (tags) return tags.map((values) => [{ tags: { [key]: values } }]);
  }
  const common = new Set(keys.filter((key) => isSameInAll(arms, key)));
  return groups.map((group) => {
    const conditions = group.map((arm) => conditionOf(arm, common));
    return [...new Map(conditions.map((each) => [JSON.stringify(each), each])).values()];
  });
}

function tagsOf(field: Field): Tag[] | undefined {
  const domain = domainOf(field.term);
  if (domain.kinds.length > 0 || !isScalar(domain) || isForbidden(field)) return undefined;
  return domain.values as Tag[];
}

/** Each group's values for the key, if they alone tell the groups apart. */
function tagsByGroup(groups: ObjectShape[][], key: string): Tag[][] | undefined {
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
  const values = byGroup.flat();
  return new Set(values).size === values.length ? byGroup : undefined;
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
