import { entriesOf, fieldOf, type ToolEntry } from './catalog.js';
import { catalogFiles } from '../files/source-files.js';
import type { Tree } from '../resolve/tree.js';
import { runtimeTools } from '../../model/adcp.js';
import { conjuncts, dereference } from '../../model/graph.js';
import type { AdcpModel, EnvelopeField, SchemaNode, ToolModel } from '../../model/types.js';

/** AdCP requires these of every seller of media, although its manifest does not say so. */
const salesBaseline = [
  'get_products',
  'list_creative_formats',
  'create_media_buy',
  'update_media_buy',
  'get_media_buys',
  'get_media_buy_delivery',
  'provide_performance_feedback',
];

/** The runtime answers these, the controller only in a sandbox, so no user need write them. */
const neverDemanded = [...runtimeTools, 'comply_test_controller'];

/** What AdCP's manifest or index says about the release; nothing for any other tree. */
export function readAdcp(tree: Tree, tools: readonly ToolEntry[]): AdcpModel | undefined {
  const version = catalogFiles
    .map((name) => fieldOf(tree.files.get(name), 'adcp_version'))
    .find((value) => typeof value === 'string');
  if (version === undefined) return undefined;

  const manifest = tree.files.get('manifest.json');
  const known = (...lists: unknown[]) => {
    const listed = new Set(lists.flat());
    return tools.map(({ name }) => name).filter((name) => listed.has(name));
  };
  const adcp: AdcpModel = { version, errorCodes: new Map(), specialisms: new Map() };
  for (const [code, { recovery }] of entriesOf(fieldOf(manifest, 'error_codes'))) {
    const isKnown = recovery === 'terminal' || recovery === 'correctable';
    adcp.errorCodes.set(code, isKnown ? recovery : 'transient');
  }
  for (const [id, entry] of entriesOf(fieldOf(manifest, 'specialisms'))) {
    const baseline = id.startsWith('sales_') ? salesBaseline : [];
    const requiredTools = known(entry['entry_point_tools'], baseline)
      .filter((tool) => !neverDemanded.includes(tool))
      .concat(known('get_adcp_capabilities'))
      .sort();
    const exercisedTools = known(entry['exercised_tools'], requiredTools);
    adcp.specialisms.set(id, {
      protocol: String(entry['protocol']),
      requiredTools,
      exercisedTools,
    });
  }
  return adcp;
}

export function adcpToolFacts(
  { details: { protocol, mutating } }: ToolEntry,
  request: SchemaNode,
  response: SchemaNode,
): ToolModel['adcp'] {
  const requiresIdempotencyKey = conjuncts(request).some(({ required }) =>
    required?.includes('idempotency_key'),
  );
  const fields: EnvelopeField[] = ['status', 'context', 'adcp_version', 'replayed'];
  return {
    protocol: typeof protocol === 'string' ? protocol : undefined,
    // An index does not say which tools only read, and to claim it wrongly would be unsafe.
    mutating: mutating !== false,
    requiresIdempotencyKey,
    envelope: fields.filter((field) => carries(response, field)),
  };
}

/** Before 3.1, a reply may be closed, or may use `status` for the state of what it describes. */
function carries(response: SchemaNode, field: EnvelopeField): boolean {
  const always = conjuncts(response);
  const arms = always.flatMap(({ oneOf = [], anyOf = [] }) => [...oneOf, ...anyOf]);
  const parts = [...always, ...arms.flatMap(conjuncts)];
  const declared = (part: SchemaNode) => part.properties?.get(field);
  if (parts.some((part) => part.additionalProperties?.never && !declared(part))) return false;
  if (field !== 'status') return true;

  const valuesOf = (part: SchemaNode) => {
    const status = declared(part);
    if (!status) return undefined;
    const { enum: values, const: constant } = dereference(status.ref ?? status);
    return constant ? [constant.value] : (values ?? []);
  };
  const isTaskStatus = (part: SchemaNode) =>
    valuesOf(part)?.includes('submitted') && valuesOf(part)?.includes('completed');
  if (always.some(isTaskStatus)) return true;
  if (always.some(declared)) return false;
  return parts.every((part) => valuesOf(part)?.every((value) => value === 'submitted') ?? true);
}
