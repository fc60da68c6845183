import { domainOf, isScalar, isSubset, withoutExclusions } from './domain.js';
import { any, onlyNarrows, type Term } from './terms.js';
import {
  type Field,
  isForbidden,
  originsOf,
  uniteFields,
  UNMENTIONED,
  type Variant,
} from './variant.js';

/** `asTypes` ignores what TypeScript cannot say, so it suits only a union's final form. */
type Comparison = 'exactly' | 'asTypes';

/** Every pair is compared, so a longer union is left as it is. */
const MAX_COMPARED = 96;

/** Drops each variant that another one covers, and joins those that differ in one field. */
export function simplify(variants: Variant[], comparison: Comparison): Variant[] {
  if (variants.length < 2 || variants.length > MAX_COMPARED) return variants;
  const kept: Variant[] = [];
  for (let variant of variants) {
    let place = kept.length;
    for (let index = 0; index < kept.length; index++) {
      const united = unite(kept[index] ?? variant, variant, comparison);
      if (!united) continue;
      const pair = [kept[index] ?? variant, variant] as const;
      const isWidened =
        pair.some((each) => each.isWidened) ||
        (comparison === 'asTypes' && !unite(...pair, 'exactly'));
      variant = { ...united, origins: originsOf([...pair]), isWidened };
      kept.splice(index, 1);
      place = Math.min(place, index);
      index = -1;
    }
    kept.splice(place, 0, variant);
  }
  return kept;
}

/** A variant that accepts and declares just what the two do, if there is one. */
function unite(a: Variant, b: Variant, comparison: Comparison): Variant | undefined {
  if (a.closes !== b.closes || a.staysOpen !== b.staysOpen) return undefined;
  if (a.extras.length !== b.extras.length || a.extras.some((e) => !b.extras.includes(e))) {
    return undefined;
  }
  const widerInA: string[] = [];
  const widerInB: string[] = [];
  const compare = (key: string, inA: Field, inB: Field) => {
    if (!covers(inB, inA, comparison)) widerInA.push(key);
    if (!covers(inA, inB, comparison)) widerInB.push(key);
    return widerInA.length === 0 || widerInB.length === 0 || widerInA.length + widerInB.length < 3;
  };
  // Taking each entry apart would cost more than the rest of this loop, which is the hottest of all.
  for (const key of a.fields.keys()) {
    const inA = a.fields.get(key) ?? UNMENTIONED;
    const inB = b.fields.get(key) ?? UNMENTIONED;
    if (inA !== inB && !compare(key, inA, inB)) return undefined;
  }
  for (const key of b.fields.keys()) {
    if (a.fields.has(key)) continue;
    if (!compare(key, UNMENTIONED, b.fields.get(key) ?? UNMENTIONED)) return undefined;
  }
  if (widerInB.length === 0) return a;
  if (widerInA.length === 0) return b;
  const [key] = widerInA;
  return key !== undefined && key === widerInB[0] ? uniteField(a, b, key) : undefined;
}

function uniteField(a: Variant, b: Variant, key: string): Variant | undefined {
  const [inA, inB] = [a.fields.get(key), b.fields.get(key)];
  if (!inA || !inB || inA.declared !== inB.declared || inA.defined !== inB.defined)
    return undefined;
  // A union of other types would be a new formula at every level of a recursive schema.
  if (![inA, inB].every(({ term }) => isScalar(domainOf(term)))) return undefined;
  return { ...a, fields: new Map(a.fields).set(key, uniteFields([inA, inB], any)) };
}

function covers(wide: Field, narrow: Field, comparison: Comparison): boolean {
  if (wide.required && !narrow.required) return false;
  if (narrow.declared && !wide.declared) return false;
  if (isForbidden(narrow)) return true;
  if (wide.forbidden) return false;
  // A later schema may declare the key, and the narrow variant may hold the only type for it.
  if (narrow.defined && !wide.defined) return false;
  if (!wide.defined && wide.fallback !== narrow.fallback && wide.declared) return false;
  return wide.term === narrow.term || coversTerm(wide.term, narrow.term, comparison);
}

function coversTerm(wide: Term, narrow: Term, comparison: Comparison): boolean {
  const domain = domainOf(wide);
  if (isScalar(domainOf(narrow))) {
    return isSubset(
      domainOf(narrow),
      comparison === 'exactly' ? domain : withoutExclusions(domain),
    );
  }
  const wideParts = wide.kind === 'all' ? wide.terms : [wide];
  const narrowParts = narrow.kind === 'all' ? narrow.terms : [narrow];
  return (
    wideParts.every((part) => narrowParts.includes(part)) &&
    narrowParts.every((part) => wideParts.includes(part) || onlyNarrows(part))
  );
}
