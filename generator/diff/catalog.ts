import type { AdcpModel } from '../model/types.js';
import { worst } from './judge.js';
import { bySide, opposite, sides } from '../compare/sides.js';
import type { CatalogKind, Change, Verdict } from './types.js';
import type { Direction, Sides } from '../compare/sides.js';

/** For each kind: its direction, and whether it breaks buyers and handlers. */
const verdicts: Record<CatalogKind, [Direction, Verdict, Verdict]> = {
  'tool-added': ['request', false, false],
  'tool-removed': ['request', true, true],
  'operation-added': ['request', false, false],
  'operation-removed': ['request', true, false],
  'operation-changed': ['request', true, false],
  'operation-renamed': ['request', false, 'unknown'],
  'operation-deprecated': ['request', false, false],
  'schema-added': ['request', false, false],
  'schema-removed': ['request', true, true],
  'error-code-added': ['response', false, false],
  'error-code-removed': ['response', false, 'unknown'],
  'error-recovery-changed': ['response', 'unknown', false],
  'specialism-added': ['request', false, false],
  'specialism-removed': ['request', false, 'unknown'],
  'required-tool-added': ['request', false, 'unknown'],
  'required-tool-removed': ['request', 'unknown', false],
};

export function catalogChange(
  kind: CatalogKind,
  name: string,
  message: string,
  tools: string[] = [],
): Change {
  const [direction, buyers, handlers] = verdicts[kind];
  return {
    kind,
    tools,
    direction,
    path: '',
    breaking: kind.startsWith('operation') ? buyers : worst(buyers, handlers),
    breaks: { buyers, handlers },
    message,
    name,
    places: [],
    witnesses: [],
    usages: [],
  };
}

/** The names that one side has and the other lacks. */
function comingsAndGoings(names: Sides<Iterable<string>>): [string, 'added' | 'removed'][] {
  const sets = bySide((side) => new Set(names[side]));
  return sides.flatMap((side) =>
    [...sets[side]]
      .filter((name) => !sets[opposite(side)].has(name))
      .map((name): [string, 'added' | 'removed'] => [name, side === 'new' ? 'added' : 'removed']),
  );
}

export function compareNames(noun: 'tool' | 'schema', names: Sides<Iterable<string>>): Change[] {
  return comingsAndGoings(names).map(([name, fate]) =>
    catalogChange(
      `${noun}-${fate}`,
      name,
      `The ${noun} ${name} is ${fate}`,
      noun === 'tool' ? [name] : [],
    ),
  );
}

export function compareSpecs(specs: Sides<AdcpModel>): Change[] {
  const changes = comingsAndGoings(bySide((side) => specs[side].errorCodes.keys())).map(
    ([code, fate]) =>
      catalogChange(`error-code-${fate}`, code, `The error code ${code} is ${fate}`),
  );
  for (const [code, recovery] of specs.new.errorCodes) {
    const before = specs.old.errorCodes.get(code) ?? recovery;
    const message = `The error code ${code} is ${recovery}, was ${before}`;
    if (before !== recovery) changes.push(catalogChange('error-recovery-changed', code, message));
  }
  for (const [id, fate] of comingsAndGoings(bySide((side) => specs[side].specialisms.keys()))) {
    changes.push(catalogChange(`specialism-${fate}`, id, `The specialism ${id} is ${fate}`));
  }
  for (const [id, { requiredTools }] of specs.new.specialisms) {
    const before = specs.old.specialisms.get(id)?.requiredTools ?? requiredTools;
    for (const [tool, fate] of comingsAndGoings({ old: before, new: requiredTools })) {
      const message = `The specialism ${id} ${fate === 'added' ? 'now' : 'no longer'} requires ${tool}`;
      changes.push(catalogChange(`required-tool-${fate}`, id, message, [tool]));
    }
  }
  return changes;
}
