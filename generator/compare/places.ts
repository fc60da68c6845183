import { pointerKeys } from '../../runtime/json.js';
import { isAnything } from '../model/graph.js';
import type { NamedNode, SchemaNode } from '../model/types.js';
import type { Pair, Step } from './pair.js';
import { bySide, type Sides } from './sides.js';

/** A value in one release, as a path from a schema that has a name. */
export interface Address {
  base: NamedNode;
  /** Field names, `[]` for an item and `*` for a map's value. */
  path: string[];
}

/**
 * A value in both releases. It goes by where its schema is written, and not by the way to it, so
 * that it keeps its name whichever tools are generated.
 */
export interface Place extends Sides<Address> {
  /** `Product.placements[].name`. */
  name: string;
}

export function placeOf(addresses: Sides<Address>): Place {
  const { base, path } = addresses.new;
  const name = path.reduce((start, key) => {
    if (key === '[]') return `${start}[]`;
    return key === '*' ? `${start}.*` : fieldPath(start, key);
  }, base.name);
  return { old: addresses.old, new: addresses.new, name };
}

export function fieldPath(path: string, key: string): string {
  if (!/^[\p{L}\p{N}_$@-]+$/u.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path ? `${path}.${key}` : key;
}

export function placeOfField(place: Place, key: string): Place {
  return placeOf(bySide((side) => ({ ...place[side], path: [...place[side].path, key] })));
}

/** The place of the pair that `step` leads to. */
export function placeAfter(place: Place, step: Step, { whole, part }: Pair): Place {
  if (step.to === 'part' || step.to === 'key') {
    const [before, after] = [namedTarget(part?.arms?.old), namedTarget(part?.arms?.new)];
    if (!before || !after) return place;
    return placeOf({ old: { base: before, path: [] }, new: { base: after, path: [] } });
  }
  const key = step.to === 'field' ? step.key : step.to === 'item' ? '[]' : '*';
  const byRoute = placeOfField(place, key);
  return placeOf(
    bySide((side) => addressOf(whole[side].find((node) => !isAnything(node))) ?? byRoute[side]),
  );
}

function namedTarget(node: SchemaNode | undefined): NamedNode | undefined {
  if (!node || node.name !== undefined) return node as NamedNode | undefined;
  if (node.properties) return undefined;
  return namedTarget(node.ref ?? (node.allOf?.length === 1 ? node.allOf[0] : undefined));
}

function addressOf(node: SchemaNode | undefined): Address | undefined {
  const target = namedTarget(node);
  if (target || !node) return target && { base: target, path: [] };
  const [base] = node.document.named
    .filter(({ file, pointer }) => file === node.file && node.pointer.startsWith(`${pointer}/`))
    .sort((a, b) => b.pointer.length - a.pointer.length);
  if (!base) return undefined;
  const keys = pointerKeys(node.pointer.slice(base.pointer.length));
  const path: string[] = [];
  for (let keyword; (keyword = keys.shift()) !== undefined;) {
    if (keyword === 'properties') path.push(keys.shift() ?? '');
    else if (keyword === 'items') path.push('[]');
    else if (keyword === 'additionalProperties') path.push('*');
    else if (keyword === 'patternProperties' && keys.shift()) path.push('*');
    else if (/^(all|any|one)Of$/.test(keyword)) keys.shift();
    else if (keyword !== 'then' && keyword !== 'else') return undefined;
  }
  return { base, path };
}
