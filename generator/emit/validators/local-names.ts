import { pointerKeys } from '../../../runtime/json.js';
import { pascalCase } from '../../model/names.js';
import type { SchemaNode } from '../../model/types.js';

const maxLength = 60;

/** The part that a subschema plays for the value that its parent describes. */
const roles = new Map([
  ['oneOf', 'option'],
  ['anyOf', 'option'],
  ['allOf', 'rule'],
  ['if', 'condition'],
  ['then', 'consequence'],
  ['else', 'otherwise'],
  ['not', 'excluded'],
]);

/** Names a schema by its title, or by its field and what sets it apart: `PackagesItemsWithUrl`. */
export function localName(node: SchemaNode, exported: string): string {
  const { name, title, pointer, document } = node;
  if (name ?? title) return name ?? pascalCase(title?.slice(0, maxLength) ?? '');
  // A pattern is no use in a name.
  const keys = pointerKeys(pointer.replaceAll(/\/patternProperties\/[^/]*/g, '/entry'));
  const start = keys.findLastIndex((key, index) => {
    return index < keys.length - 1 && /^(properties|\$defs|definitions|schemas)$/.test(key);
  });
  // The pointer of an operation's schema is mostly its route and media type.
  const inOperation = keys.slice(keys.lastIndexOf('schema') + 1 || -1);
  const outerPlace = document.holdsOperations
    ? [exported, ...inOperation]
    : [document.name, ...keys];
  const [owner = '', ...path] = start < 0 ? outerPlace : keys.slice(start + 1);
  const isStep = (key: string) => !roles.has(key) && !/^\d+$/.test(key);
  const role = roles.get(path.findLast((key) => !/^\d+$/.test(key)) ?? '');
  const trait = role && traitOf(node);
  const ending = role === 'option' ? (trait ?? role) : `${role ?? ''} ${trait ?? ''}`;
  const place = pascalCase([owner, ...path.filter(isStep).slice(-3)].join(' '));
  return pascalCase(`${place.slice(0, maxLength)} ${ending.slice(0, maxLength / 2)}`);
}

function traitOf(node: SchemaNode): string | undefined {
  const { properties = new Map<string, SchemaNode>(), required, conditional, types } = node;
  for (const [key, field] of properties) {
    const tag = field.const?.value ?? (field.enum?.length === 1 ? field.enum[0] : undefined);
    if (tag !== undefined) return typeof tag === 'string' ? tag : `with ${key}`;
  }
  if (required?.[0] !== undefined) return `with ${required[0]}`;
  const [firstField] = properties.keys();
  if (firstField !== undefined) return `on ${firstField}`;
  return conditional ? traitOf(conditional.condition) : types?.[0];
}
