import { ts } from 'ts-morph';

/** The object types that make up a type, through unions, intersections and type parameters. */
function partsOf(types: readonly ts.Type[], checker: ts.TypeChecker): ts.Type[] {
  const parts = new Set(types);
  for (const type of parts) {
    const inner = type.isUnionOrIntersection() ? type.types : [];
    const awaited = checker.getAwaitedType(checker.getBaseConstraintOfType(type) ?? type);
    for (const next of awaited ? [...inner, awaited] : inner) parts.add(next);
  }
  return [...parts].filter((type) => type.flags & ts.TypeFlags.Object);
}

/** The types of a field; with no key, those of a map's values. */
export function fieldTypes(
  types: readonly ts.Type[],
  key: string | undefined,
  checker: ts.TypeChecker,
): ts.Type[] {
  return partsOf(types, checker).flatMap((type) => {
    const field = key === undefined ? undefined : type.getProperty(key);
    return field ? checker.getTypeOfSymbol(field) : (type.getStringIndexType() ?? []);
  });
}

export function itemTypes(types: readonly ts.Type[], checker: ts.TypeChecker): ts.Type[] {
  return partsOf(types, checker).flatMap((type) => type.getNumberIndexType() ?? []);
}

/**
 * Where the fields of these types are declared. That survives `Omit`, `Pick` and spreading, and
 * does not depend on any one field still being there.
 */
export function declarationsOf(types: readonly ts.Type[], checker: ts.TypeChecker): ts.Node[] {
  return partsOf(types, checker).flatMap((type) => [
    ...(type.getSymbol()?.declarations ?? []),
    ...type.getProperties().flatMap(({ declarations = [] }) => declarations.map((it) => it.parent)),
  ]);
}
