import { namesEssential } from '../../runtime/adcp/protocol/essential.js';
import type { AdcpSpec, Guarded, WebhookDefinitions } from '../../runtime/definition.js';
import { type FieldTable, pruneUndeclared, withoutUndeclared } from '../../runtime/fields/index.js';
import { isRecord, pointerKeys, pointerSegment } from '../../runtime/json.js';
import { recalling } from '../../runtime/validation/constants.js';
import { replies } from './generated/checks.js';
import { differsAt, inProjectNames } from './mapping.js';
import { valueAt, without } from './paths.js';

/**
 * The faults of a value that the project's spec has no way to say. Any other is a mistake, unless
 * the two specs differ on that field.
 */
const UNSAYABLE = new Set(['enum', 'const', 'type', 'minItems']);

/**
 * The core writes for its own spec. This gives what the project's spec can say of that. What is
 * wrong in both stays, for the outbound guard to name.
 */
export function fitReply<Reply>(tool: Guarded, reply: Reply): Reply {
  if (!isRecord(reply) || reply['status'] === 'submitted') return reply;
  return withoutUnsayable(tool, withProjectFields(tool, reply)) as Reply;
}

/** The reply with the user's decisions applied, less the fields that only the core's spec has. */
export function withProjectFields<Reply>({ name, response }: Guarded, written: Reply): Reply {
  const reply = inProjectNames(name, written) as Reply;
  const own = replies[name];
  if (!own || !isRecord(reply)) return reply;
  const pruned = withoutUndeclared(response.fields, reply);
  if (pruned === reply || pruned === undefined) return reply;
  const strays = new Set(pointersOutside(own, reply));
  if (strays.size === 0) return pruned as Reply;
  const known = pointersOutside(response.fields, reply).filter((each) => !strays.has(each));
  return without(reply, known);
}

function pointersOutside(fields: FieldTable, value: unknown): string[] {
  return pruneUndeclared(fields, value).undeclared.map(({ pointer }) => pointer);
}

function withoutUnsayable({ name, response, adcp }: Guarded, reply: object): object {
  const status = adcp?.envelope.includes('status') && { status: 'completed' };
  const omitted = new Set<string>();
  for (let value = reply; ;) {
    const issues = recalling(response.validate, { ...status, ...value });
    const pointers = issues.flatMap(({ pointer, keyword }) => {
      // An object cannot do without a required field, so it goes too.
      const differs = differsAt(name, pointer);
      const isBereft = keyword === 'required' && (differs || omitted.has(pointer));
      if (!isBereft && !differs && !UNSAYABLE.has(keyword)) return [];
      const keys = pointerKeys(pointer).slice(0, isBereft ? -1 : undefined);
      const part = valueAt(value, keys);
      if (part === undefined || isEssential(part, keys.length)) return [];
      return keys.map((key) => `/${pointerSegment(key)}`).join('');
    });
    if (pointers.length === 0) return value;
    for (const pointer of pointers) omitted.add(pointer);
    value = without(value, pointers);
  }
}

/** To leave out a buy, a package or an error would mislead. */
function isEssential(part: unknown, depth: number): boolean {
  return (
    depth === 0 || [part].flat().some((item) => isRecord(item) && namesEssential(Object.keys(item)))
  );
}

/** Jobs and commands send webhooks too, so these are fitted where the runtime checks them. */
export function fitWebhooks(spec: AdcpSpec): void {
  const { webhooks } = spec;
  if (!webhooks) return;
  const fitted = <Each extends Guarded>(each: Each): Each => ({
    ...each,
    response: { ...each.response, fit: (payload) => withProjectFields(each, payload) },
  });
  const load = async (): Promise<WebhookDefinitions> => {
    const { payloads, results } = await webhooks();
    const entries = Object.entries(results).map(([type, result]) => {
      return [type, async () => fitted(await result())] as const;
    });
    return { payloads: payloads.map(fitted), results: Object.fromEntries(entries) };
  };
  let loaded: Promise<WebhookDefinitions> | undefined;
  spec.webhooks = () => (loaded ??= load());
}

/** A catalogue's list as a buyer gets it, whatever the project's spec calls the list. */
export function asShown(tool: Guarded, key: string, list: readonly unknown[]) {
  const reply = withProjectFields(tool, { [key]: list });
  const undeclared = pruneUndeclared(tool.response.fields, reply).undeclared.map((field) => {
    return { ...field, pointer: field.pointer.replace(/^\/[^/]+/, `/${key}`) };
  });
  return { items: Object.values(reply)[0] ?? list, undeclared };
}
