import { listed } from '../../runtime/validation/messages.js';
import { conjuncts } from '../model/graph.js';
import { snakeCase } from '../model/names.js';
import type { SchemaNode, ToolModel } from '../model/types.js';

const maxFieldsNamed = 6;

/** Hosts cut or refuse a longer description. */
const maxLength = 1024;

/** The start of a description that is about the message rather than about the tool. */
const aboutRequest =
  /^(?:the )?(?:request|input)(?: (?:parameters|payload|schema|body))? (for|to) /i;

/** What every AdCP message can carry, which says nothing about one tool. */
const adcpEnvelope = new Set(
  `adcp_error adcp_major_version adcp_version context context_id errors ext governance_context
  idempotency_key message pagination payload push_notification_config replayed sandbox status
  task_id timestamp`.split(/\s+/),
);

/** What the tool does: in the tree's words where it has some, or else from its name and fields. */
export function describeTool(tool: ToolModel): string {
  const text = fromProse(tool) ?? fromFields(tool);
  if (text.length <= maxLength) return text;
  const start = text.slice(0, maxLength - 1);
  return /^.*\.(?=\s)/s.exec(start)?.[0] ?? `${start}…`;
}

function fromProse({ name, description = '' }: ToolModel): string | undefined {
  const text = description.trim();
  const [opening, preposition] = aboutRequest.exec(text) ?? [];
  if (opening === undefined) return text || undefined;
  const rest = text.slice(opening.length);
  if (preposition === 'to') return capitalised(rest);
  if (/^\w+ing\b/.test(rest)) return `${action(name)}. Use it for ${rest.replace(/(?<=\w)$/, '.')}`;
  // "Request payload for the x task." adds nothing to the name.
  const later = /\.\s+(.+)/s.exec(rest)?.[1];
  return later && `${action(name)}. ${later}`;
}

function fromFields({ name, request, response, adcp }: ToolModel): string {
  const sentence = (verb: string, root: SchemaNode) => {
    const fields = fieldsOf(root).filter((field) => !adcp || !adcpEnvelope.has(field));
    const named = fields.slice(0, maxFieldsNamed);
    if (fields.length > named.length) named.push('more');
    return named.length > 0 ? ` ${verb} ${listed(named, 'and')}.` : '';
  };
  return `${action(name)}.${sentence('Takes', request.root)}${sentence('Returns', response.root)}`;
}

/** The fields of a message and of its first variant, the required ones first. */
function fieldsOf(root: SchemaNode): string[] {
  const always = conjuncts(root);
  const firstArms = always.flatMap(({ oneOf, anyOf }) => (oneOf ?? anyOf)?.[0] ?? []);
  const parts = [...always, ...firstArms.flatMap(conjuncts)];
  const required = parts.flatMap((part) => part.required ?? []);
  return [
    ...new Set([...required, ...parts.flatMap((part) => [...(part.properties?.keys() ?? [])])]),
  ];
}

/** `create_media_buy` as "Create media buy". */
function action(name: string): string {
  return capitalised(snakeCase(name).replaceAll('_', ' '));
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
