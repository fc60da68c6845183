import type { Fields } from '../../../agents/spec/paths.js';
import { vocabularyOf } from '../../../generator/compare/vocabulary.js';
import { inPlace } from '../../../generator/model/graph.js';
import type { Model, SchemaNode } from '../../../generator/model/types.js';
import { ENVELOPE_FIELDS } from '../../../runtime/adcp/protocol/passed-over.js';
import { isRecord } from '../../../runtime/json.js';

export interface Exchange {
  tool: string;
  request: Fields;
  response: Fields;
}

/** An object in one of the campaign's messages. */
export interface Use {
  step: number;
  tool: string;
  direction: 'request' | 'response';
  /** Without indexes. */
  path: string[];
  holder: Fields;
  /** Every schema that says anything of it. */
  nodes: Set<SchemaNode>;
}

/** A field that the campaign sends or gets, with each schema that names it and each object of those. */
export interface Site {
  key: string;
  nodes: SchemaNode[];
  uses: Use[];
}

/** The runtime answers for these, whatever the spec. */
const envelope = [...ENVELOPE_FIELDS, 'account', 'status', 'replayed', 'errors'];

export function sitesOf(model: Model, exchanges: Exchange[]): Site[] {
  const uses = exchanges.flatMap((exchange, step) =>
    (['request', 'response'] as const).flatMap((direction) => {
      const { tool } = exchange;
      const { root } = model.tools.find(({ name }) => name === tool)![direction];
      return Array.from(objectsIn(exchange[direction], [root], []), (it) => ({
        ...it,
        step,
        tool,
        direction,
      }));
    }),
  );
  const sites: Site[] = [];
  for (const { holder, path, nodes, tool } of uses) {
    if (tool === 'get_adcp_capabilities') continue;
    for (const key of Object.keys(holder).filter(
      (it) => path.length > 0 || !envelope.includes(it),
    )) {
      const first = [...nodes].find((node) => node.properties?.has(key));
      if (first && !sites.some((site) => site.key === key && site.nodes.includes(first)))
        sites.push(siteOf(key, first, uses));
    }
  }
  return sites;
}

/** Schemas that name the field for one object must change together. */
function siteOf(key: string, first: SchemaNode, all: Use[]): Site {
  const names = (node: SchemaNode) =>
    node.properties?.has(key) ||
    node.required?.includes(key) ||
    node.dependentRequired?.has(key) ||
    [...(node.dependentRequired?.values() ?? [])].flat().includes(key);
  const nodes = new Set([first]);
  const uses = new Set<Use>();
  for (const node of nodes) {
    for (const use of all.filter((it) => it.nodes.has(node))) {
      uses.add(use);
      for (const other of use.nodes) if (names(other)) nodes.add(other);
    }
  }
  return { key, nodes: [...nodes], uses: [...uses] };
}

function* objectsIn(
  value: unknown,
  schemas: SchemaNode[],
  path: string[],
): Generator<Pick<Use, 'path' | 'holder' | 'nodes'>> {
  const nodes = new Set(schemas);
  for (const node of nodes) for (const inner of inPlace(node)) nodes.add(inner);
  if (Array.isArray(value)) {
    const items = [...nodes].flatMap((node) => node.items ?? node.contains ?? []);
    for (const item of value) yield* objectsIn(item, items, path);
  } else if (isRecord(value)) {
    yield { path, holder: value, nodes };
    for (const [key, field] of Object.entries(value)) {
      const tests = [...nodes].flatMap((node) => node.properties?.get(key) ?? []);
      yield* objectsIn(field, [...vocabularyOf(schemas).schemasOf(key), ...tests], [...path, key]);
    }
  }
}
