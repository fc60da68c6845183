import { unsupported } from '../../runtime/adcp/api/field-list.js';
import { declaredPart, ENVELOPE_FIELDS } from '../../runtime/adcp/protocol/passed-over.js';
import type { ToolDefinition } from '../../runtime/definition.js';
import { fieldPath, invalidRequest } from '../../runtime/dispatch/issues.js';
import { pruneUndeclared } from '../../runtime/fields/index.js';
import { declaredNames } from '../../runtime/fields/names.js';
import { isRecord, pointerKeys, pointerSegment } from '../../runtime/json.js';
import type { FieldLists } from '../model/field-lists.js';
import { requests } from '../spec/generated/checks.js';
import { inCoreNames } from '../spec/mapping.js';
import { type Fields, listedPath, valueAt, without } from '../spec/paths.js';
import { treatmentAt } from './fields.js';
import { warningTools } from './lists/index.js';

type List = FieldLists[string];

/** Governance names its plan in any request, although few schemas say so. */
const IN_ANY_REQUEST = [...ENVELOPE_FIELDS, 'plan_id'];
const ANYWHERE = new Set(IN_ANY_REQUEST.map((name) => `/${name}`));
const NEW_FORMS = new Set(['enum', 'const', 'type', 'oneOf', 'anyOf']);

export interface Admitted {
  request: Fields;
  /** The fields that a read goes on without, which its reply must name. */
  unapplied: string[];
}

/**
 * Takes a request that is valid in the project's spec, and gives one that the core understands. A
 * buyer must not believe that an order was honoured when part of it was ignored, so anything that
 * the core has never seen is refused, unless the user's `fields` say otherwise.
 */
export function admit(tool: ToolDefinition, sent: Fields, list: List): Admitted {
  const { fields, validate } = requests[tool.name]!;
  const treatment = (pointer: string) => treatmentAt(list, listedPath(pointer));
  const isOwn = (pointer: string) => !ANYWHERE.has(pointer);

  // A field that the project's release does not declare means nothing, even if the core knows it.
  const declared = declaredPart(tool.request.fields!, sent, IN_ANY_REQUEST) as Fields;
  const request = inCoreNames(tool.name, declared);
  const unknown = pruneUndeclared(fields, request).undeclared.map(({ pointer }) => pointer);
  const isRefused = (pointer: string) => {
    const value = valueAt(request, pointerKeys(pointer));
    const chosen = treatment(pointer) ?? 'unsupported';
    return chosen === 'unsupported' || (chosen === 'unsupportedIfTrue' && Boolean(value));
  };
  // An object that the config opens lets undeclared fields through the first step.
  const names = declaredNames(tool.request.fields!);
  const newFields = unknown.filter((it) => isOwn(it) && names.has(pointerKeys(it).at(-1)!));
  const refused = [...new Set([...listedIn(request, list), ...newFields])].filter(isRefused);
  const fieldFaults = refused.map((pointer) => ({ field: fieldPath(pointer) }));

  const issues = validate(without(request, unknown)).filter(({ pointer }) => {
    return pointer !== '/adcp_version' && treatment(pointer) === undefined;
  });
  const valueFaults = [
    ...new Set(issues.flatMap((it) => (NEW_FORMS.has(it.keyword) ? it.pointer : []))),
  ]
    .filter((pointer) => pointer !== '')
    .map((pointer) => ({ field: fieldPath(pointer), what: 'this value of ' }));
  const isRefusing = issues.length > 0 || !warningTools.includes(tool.name);
  const faults = [...(isRefusing ? fieldFaults : []), ...valueFaults];
  if (faults.length > 0) throw unsupported(faults);
  if (issues.length > 0) throw invalidRequest(issues);

  const unread = unknown.filter((it) => isOwn(it) && treatment(it) !== 'honoured');
  return { request: without(request, unread), unapplied: fieldFaults.map(({ field }) => field) };
}

/** The pointers to the request's fields that the list does not take. */
function listedIn(request: Fields, list: List): string[] {
  const found: string[] = [];
  const visit = (value: unknown, [key, ...rest]: string[], pointer: string): void => {
    if (value === undefined) return;
    if (key === undefined) found.push(pointer);
    else if (Array.isArray(value))
      value.forEach((item, index) => visit(item, [key, ...rest], `${pointer}/${index}`));
    // A cancellation sets the rest aside, and nothing may stand in its way.
    else if (isRecord(value) && value['canceled'] !== true && Object.hasOwn(value, key))
      visit(value[key], rest, `${pointer}/${pointerSegment(key)}`);
  };
  for (const [path, treatment] of list ?? [])
    if (treatment.startsWith('unsupported')) visit(request, path.split('.'), '');
  return found;
}
