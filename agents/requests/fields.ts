import type { AnyList, Treatment } from '../../runtime/adcp/api/field-list.js';
import type { FieldChanges, FieldLists } from '../model/field-lists.js';
import { decidedTreatments } from '../spec/mapping.js';
import { unknownFields } from '../spec/project.js';
import { coreFields, places } from './lists/index.js';

/** The core's lists and the user's changes, by tool and then by the field's path. */
export function fieldListsWith(changes: FieldChanges = {}): FieldLists {
  const lists: FieldLists = {};
  const add = (subject: string, list: AnyList | undefined, isUsers: boolean) => {
    for (const place of places[subject] ?? [subject]) {
      const [tool = '', ...start] = place.split('.');
      const entries = (lists[tool] ??= new Map());
      for (const [path, treatment] of flatten(list ?? {}, start)) {
        // The core honours a field only as far as its own spec describes it.
        if (isUsers || treatment !== 'honoured') entries.set(path, treatment);
      }
    }
  };
  for (const [subject, list] of Object.entries(coreFields)) add(subject, list, false);
  for (const [place, treatment] of decidedTreatments()) {
    const [, holder = '', key = ''] = /^(.+)\.(.+)$/.exec(place) ?? [];
    add(holder, { [key]: treatment }, true);
  }
  for (const [subject, list] of Object.entries(changes)) add(subject, list as AnyList, true);
  return lists;
}

function* flatten(list: AnyList, start: string[]): Generator<[string, Treatment]> {
  for (const [name, entry] of Object.entries(list)) {
    if (typeof entry === 'object') yield* flatten(entry, [...start, name]);
    else if (entry) yield [[...start, name].join('.'), entry];
  }
}

/** What a list says of a path, or else of the nearest field that holds it. `*` is any key. */
export function treatmentAt(list: FieldLists[string], path: string): Treatment | undefined {
  const keys = path.split('.');
  let nearest: { depth: number; treatment: Treatment } | undefined;
  for (const [listed, treatment] of list ?? []) {
    const steps = listed.split('.');
    const isOnTheWay = steps.every((step, at) => step === keys[at] || (step === '*' && keys[at]));
    if (isOnTheWay && steps.length >= (nearest?.depth ?? 0))
      nearest = { depth: steps.length, treatment };
  }
  return nearest?.treatment;
}

/** By tool, the request fields that are refused or passed over, as in `packages.catalogs`. */
export function refusedPaths({ fields }: { fields?: FieldChanges }) {
  const lists = fieldListsWith(fields);
  const tools = new Set([...Object.keys(lists), ...Object.keys(unknownFields())]);
  const entries = Array.from(tools, (tool) => {
    const paths = new Set([...(lists[tool]?.keys() ?? []), ...(unknownFields()[tool] ?? [])]);
    const treated = (start: string) =>
      [...paths].filter((path) =>
        (treatmentAt(lists[tool], path) ?? 'unsupported').startsWith(start),
      );
    return [tool, { refused: treated('unsupported'), ignored: treated('ignored') }] as const;
  });
  return Object.fromEntries(entries);
}
