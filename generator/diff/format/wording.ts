import { counted } from '../../../runtime/validation/messages.js';
import { someOf } from '../../compare/describe.js';
import { severities, severityOf } from '../severity.js';
import type { Change, Report, Usage, Verdict, Witness } from '../types.js';

export interface Section {
  severity: number;
  title: string;
  meaning: string;
  changes: Change[];
}

export function sectionsOf({ changes }: Report): Section[] {
  return severities.map((section, severity) => ({
    ...section,
    severity,
    changes: changes.filter((change) => severityOf(change) === severity),
  }));
}

export function headline({ old, new: current, changes, limitedTo }: Report): string {
  const total = changes.length === 0 ? 'no changes' : counted(changes.length, 'change');
  const scope = limitedTo
    ? ` for your ${counted(limitedTo.length, 'tool')} (diff --all shows the rest)`
    : '';
  return `${old} -> ${current}: ${total}${scope}`;
}

/** The tools that a change names in its own message need no second mention. */
export function isInSchema(change: Change): boolean {
  return change.places.length > 0;
}

/** Such as "get_products response" or "7 tools' requests". */
export function owner({ places, tools, direction, isOperation }: Change): string {
  const owners = new Set(places.map(({ of }) => of));
  const [first = ''] = owners;
  if (tools.length === 0) return owners.size === 1 ? first : `${owners.size} schemas`;
  if (owners.size === 1) return `${first} ${direction}`;
  return `${owners.size} ${isOperation ? 'operation' : "tools'"} ${direction}s`;
}

export const wholeMessage = 'the message';

export function predicate({ message, when }: Change): string {
  return when === undefined ? message : `${message} (when ${when})`;
}

/** Whom it breaks, or nothing if nobody. */
export function victims({ breaks, tools, places, isOperation }: Change): string {
  const isLoneSchema = tools.length === 0 && places.length > 0;
  const parties: [string, Verdict][] = [
    [
      isLoneSchema ? 'existing data' : `existing ${isOperation ? 'callers' : 'buyers'}`,
      breaks.buyers,
    ],
    [
      isLoneSchema ? 'code that reads it' : isOperation ? 'code written for it' : 'handlers',
      breaks.handlers,
    ],
  ];
  const clause = (verb: string, verdict: Verdict) => {
    const names = parties.filter((party) => party[1] === verdict).map(([name]) => name);
    return names.length > 0 ? [`${verb} ${names.join(' and ')}`] : [];
  };
  return [...clause('breaks', true), ...clause('may break', 'unknown')].join('; ');
}

/** Where else a shared change shows, or nothing if it has one place. */
export function reach({ places, path }: Change): string {
  if (places.length < 2) return '';
  const paths = new Map<string, string>();
  for (const place of places) if (!paths.has(place.of)) paths.set(place.of, place.path);
  if (paths.size === 1) return someOf(places.map((place) => place.path));
  return someOf([...paths].map(([of, at]) => (at === path ? of : `${of} (${at})`)));
}

export function witnessLabel({ acceptedBy, of }: Witness, { places }: Change): string {
  const whose = places.some((place) => place.of !== of) ? ` (${of})` : '';
  return `only the ${acceptedBy} version accepts${whose}`;
}

const longestWitness = 2000;

/** A lowered `maxLength` or `maxItems` needs a witness too long to read or to post. */
export function witnessText({ payload }: Witness): string {
  const text = JSON.stringify(payload);
  if (text.length <= longestWitness) return text;
  return `${text.slice(0, 200)}... (cut short; --format json has all of it)`;
}

const verbs: Record<Usage['access'], string> = { read: 'reads', write: 'writes', omit: 'omits' };

export function usageLine({ file, line, column, access }: Usage): string {
  return `${file}:${line}:${column} ${verbs[access]} it`;
}

/** Tools by their number of breaking changes, the most first. */
export function hardestHit({ changes }: Report): [tool: string, count: number][] {
  const counts = new Map<string, number>();
  for (const change of changes.filter(({ breaking }) => breaking === true)) {
    for (const tool of change.tools) counts.set(tool, (counts.get(tool) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** What a bridge does about a change, or nothing if no bridge has a part in it. */
export function bridging({ gaps }: Change, { bridge }: Report): string {
  if (!gaps || !bridge) return '';
  if (gaps.length === 0) return `the bridge to ${bridge.release} covers it`;
  const open = gaps.filter((gap) => !bridge.gaps.some((it) => it.name === gap && it.isDecided));
  if (open.length === 0)
    return `the bridge to ${bridge.release} covers it, as decided for ${someOf(gaps)}`;
  return `the bridge to ${bridge.release} omits or refuses such values, unless you map ${someOf(open)}`;
}

/** What becomes of the buyers who stay on the old release. */
export function bridgeSummary({ bridge, changes }: Report): string[] {
  if (!bridge) return [];
  const { release, isServed, gaps } = bridge;
  const derived = changes.filter((change) => change.gaps?.length === 0).length;
  const open = gaps.filter(({ isDecided }) => !isDecided).map(({ name }) => name);
  const state = isServed
    ? `Buyers on ${release} are still served, through a bridge.`
    : `Buyers on ${release} need a bridge, which sync keeps unless you drop that release.`;
  const left =
    open.length > 0
      ? `${open.length} have the default: ${someOf(open, 4)}`
      : 'none has the default';
  const work = `It derives ${counted(derived, 'change')} that may break them. Of its ${counted(gaps.length, 'gap')}, ${left}.`;
  return [state, work];
}
