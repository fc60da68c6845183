import { isRecord } from 'adcp-codegen/runtime/internal';
import type { Format, FormatId } from '../spec/index.js';
import type { ProductFormats } from '../model/catalogue.js';

const FORMAT_ID_FIELDS = ['format_id', 'format_ids', 'v1_format_ref'];

const keys = new WeakMap<FormatId, string>();

/** Equal for two ids of one format, whatever the case of the host or a trailing slash. */
export function formatKey(formatId: FormatId): string {
  let key = keys.get(formatId);
  if (key === undefined) {
    const { agent_url, id } = formatId;
    const url = URL.canParse(agent_url) ? new URL(agent_url).href : agent_url;
    keys.set(formatId, (key = `${url.replace(/\/$/, '')}#${id}`));
  }
  return key;
}

export function isOwnFormat(id: FormatId, { agent_url }: { agent_url: string }): boolean {
  return formatKey(id) === formatKey({ ...id, agent_url });
}

/** Whether the id is on the list, with the size and length that the list fixes, if it does. */
export function includesFormat(list: readonly FormatId[], id: FormatId): boolean {
  return list.some(
    (listed) =>
      listed.id === id.id &&
      (listed.width ?? id.width) === id.width &&
      (listed.height ?? id.height) === id.height &&
      (listed.duration_ms ?? id.duration_ms) === id.duration_ms &&
      formatKey(listed) === formatKey(id),
  );
}

export function findFormat(formats: readonly Format[], id: FormatId): Format | undefined {
  return formats.find((format) => includesFormat([format.format_id], id));
}

/** The named formats that a product takes, in either of the spec's two ways of saying so. */
export function formatIdsOf({ format_ids = [], format_options = [] }: ProductFormats): FormatId[] {
  const linked = format_options.flatMap((option) => option.v1_format_ref ?? []);
  return [...format_ids, ...linked.filter((id) => !includesFormat(format_ids, id))];
}

/** A copy in which every format id that names no agent names this one. */
export function withAgentUrl<Value>(value: Value, agent_url: string): Value {
  const complete = (id: unknown) => (isRecord(id) ? { agent_url, ...id } : id);
  return JSON.parse(JSON.stringify(value), (key, field: unknown) => {
    if (!FORMAT_ID_FIELDS.includes(key)) return field;
    return Array.isArray(field) ? field.map(complete) : complete(field);
  }) as Value;
}

/** Buyers on either side of AdCP 3.1 would build different creatives for such a product. */
export function declaresFormatsTwoWays({
  format_ids,
  format_options = [],
}: ProductFormats): boolean {
  if (format_ids === undefined) return false;
  return format_options.some((option) =>
    option.v1_format_ref?.some((id) => !includesFormat(format_ids, id)),
  );
}
