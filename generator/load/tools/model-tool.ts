import { isAlways } from '../../model/analysis/guarantees.js';
import { conjuncts } from '../../model/graph.js';
import type { ToolEntry } from './catalog.js';
import type { Diagnostics } from '../files/diagnostics.js';
import { runtimeTools } from '../../model/adcp.js';
import { adcpToolFacts } from './adcp.js';
import type { Builder } from '../build/builder.js';
import { camelCase, kebabCase } from '../../model/names.js';
import type { ToolModel } from '../../model/types.js';

export interface ToolScope {
  isAdcp: boolean;
  /** The config's `tools`. */
  wanted: readonly string[] | undefined;
  called?: readonly string[];
}

/** The tools to generate. The runtime's own tools come along with those wanted. */
export function chooseTools(
  entries: ToolEntry[],
  { isAdcp, wanted, called = [] }: ToolScope,
): ToolEntry[] {
  if (!wanted) return entries;
  return entries.filter(
    ({ name }) =>
      wanted.includes(name) || called.includes(name) || (isAdcp && runtimeTools.includes(name)),
  );
}

export function modelTool(entry: ToolEntry, builder: Builder, scope: ToolScope): ToolModel {
  const { name, details } = entry;
  const request = builder.build(entry.request);
  const response = builder.build(entry.response);
  // A request that a manifest names as a definition has its description there.
  const aliased = entry.request.within === undefined ? undefined : request.root.ref;
  const description = details['description'] ?? details['summary'];
  return {
    name,
    module: kebabCase(name),
    exportName: camelCase(name),
    description:
      builder.keepsDescriptions && typeof description === 'string'
        ? description
        : (request.root.description ?? aliased?.description),
    hints: readHints(details, scope),
    request,
    response,
    hasHandler: scope.wanted?.includes(name) ?? true,
    adcp: scope.isAdcp ? adcpToolFacts(entry, request.root, response.root) : undefined,
  };
}

function readHints(details: ToolEntry['details'], { isAdcp }: ToolScope): ToolModel['hints'] {
  const { mutating, idempotent, destructive } = details;
  const readOnly = isAdcp || typeof mutating !== 'boolean' ? undefined : !mutating;
  const given = Object.entries({ readOnly, idempotent, destructive }).filter(
    ([, hint]) => typeof hint === 'boolean',
  );
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

export function checkInput(entry: ToolEntry, builder: Builder, diagnostics: Diagnostics): void {
  const { root } = builder.build(entry.request);
  const parts = conjuncts(root);
  const onlyListsProperties =
    parts.some((part) => part.properties) && !parts.some((part) => part.types);
  if (isAlways(root, 'object') || onlyListsProperties) return;
  const message = `The input of the tool ${entry.name} must be an object, because MCP passes arguments by name. Give it "type": "object", with the value in a property.`;
  diagnostics.error(entry.request, root.types ? '/type' : '', message);
}
