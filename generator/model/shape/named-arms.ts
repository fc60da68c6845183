import { memoize } from '../collections.js';
import { globalNames } from '../globals.js';
import { children, dereference, inPlace } from '../graph.js';
import { pascalCase } from '../names.js';
import type { SchemaDocument, SchemaNode } from '../types.js';
import { intendedDomainOf } from './domain.js';
import { termOf } from './terms.js';

/** An arm of a union of objects that has a title, and so gets a type and a guard of its own. */
export interface NamedArm {
  name: string;
  node: SchemaNode;
  /** The whole schema of the value: a named one, a field's or an item's. */
  owner: SchemaNode;
  /** The arms that lead from the owner to this one, itself last. */
  trail: SchemaNode[];
}

export const namedArmsOf = memoize((document: SchemaDocument): NamedArm[] => {
  const taken = new Set(document.named.flatMap(({ name }) => [name, `${name}Values`]));
  const arms: NamedArm[] = [];
  const owners = new Set<SchemaNode>(document.named);
  const visit = (node: SchemaNode, owner: SchemaNode, trail: SchemaNode[]): void => {
    const inner = children(node);
    if (!inner.some(isInline)) return;
    const { allOf = [], oneOf = [], anyOf = [] } = node;
    for (const member of allOf.filter(isInline)) visit(member, owner, trail);
    for (const arm of [...oneOf, ...anyOf].filter(isInline)) {
      const name = isWorthNaming(arm) && nameOf(arm, document, taken);
      if (name) arms.push({ name, node: arm, owner, trail: [...trail, arm] });
      visit(arm, owner, [...trail, arm]);
    }
    const sameValue = new Set(inPlace(node));
    for (const child of inner) {
      if (!sameValue.has(child) && isInline(child)) owners.add(child);
    }
  };
  for (const owner of owners) visit(owner, owner, []);
  return arms;
});

function isInline({ name }: SchemaNode): boolean {
  return name === undefined;
}

/** A bare reference has its target's name already. */
function isWorthNaming(arm: SchemaNode): boolean {
  if (!arm.title || dereference(arm) !== arm) return false;
  const hasFields = arm.properties ?? arm.required ?? arm.allOf ?? arm.not ?? arm.ref;
  return Boolean(hasFields) && intendedDomainOf(termOf(arm)).kinds.includes('object');
}

const maxNameLength = 60;

/** `Legacy Product (old style)` is `LegacyProduct`. A word such as `none` needs its file's name. */
function nameOf({ title = '' }: SchemaNode, document: SchemaDocument, taken: Set<string>) {
  const [, main = '', remark] = /^([^(]*)(?:\((.*)\))?/s.exec(title) ?? [];
  const alone = pascalCase(main);
  const candidates = [
    ...(/[a-z\d][A-Z]/.test(alone) && /^[A-Z]/.test(main) ? [alone] : []),
    pascalCase(`${document.name} ${remark ?? main}`),
  ];
  const name = candidates.find((each) => {
    return each.length <= maxNameLength && !taken.has(each) && !globalNames.has(each);
  });
  if (name) taken.add(name);
  return name;
}
