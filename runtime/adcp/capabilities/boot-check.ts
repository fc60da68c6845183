import type { ToolDefinition } from '../../definition.js';
import { explain } from '../../dispatch/guard.js';
import { assertKnown } from '../../dispatch/routes.js';
import { memberOf } from '../../json.js';
import { CAPABILITIES, capabilitiesOf, type ServerFacts, snakeCase } from './capabilities.js';
import { pruneEnveloped, type Reply } from '../protocol/envelope.js';
import { Lowering } from '../protocol/lowering.js';
import type { AdcpOptions, AdcpServerDefinition } from '../api/types.js';

interface Need {
  claim: string;
  /** Any one of these will do. */
  tools: readonly string[];
}

/** Capabilities that promise a tool. */
export const TOOLS_BY_CAPABILITY: Record<string, string[]> = {
  'account.account_financials': ['get_account_financials'],
  'creative.has_creative_library': ['sync_creatives'],
  'media_buy.audience_targeting': ['sync_audiences'],
  'media_buy.conversion_tracking': ['sync_event_sources', 'log_event'],
};

/** The claimed specialisms as the manifest's ids. */
export function readSpecialisms({ spec }: AdcpServerDefinition, options: AdcpOptions): string[] {
  const ids = [...new Set((options.specialisms ?? []).map(snakeCase))];
  for (const id of ids) assertKnown('specialism', id, Object.keys(spec.specialisms));
  return ids;
}

/** What a specialism must implement, given its manifest entry: one tool of each list. */
export function demandedTools(requiredTools: readonly string[]): string[][] {
  const demands = requiredTools.map((tool) => [tool]);
  const sells = requiredTools.includes('create_media_buy');
  return sells ? [...demands, ['sync_accounts', 'list_accounts']] : demands;
}

/** AdCP 3.1 has two forms of a creative. The official SDK sends neither until it knows which. */
export function creativeFormWarning(
  { major, minor }: ServerFacts['release'],
  declared: object,
  isImplemented: (tool: string) => boolean,
): string | undefined {
  const flag = ['media_buy', 'features', 'canonical_creatives'].reduce(memberOf, declared);
  if (major !== 3 || minor !== 1 || flag !== undefined) return undefined;
  // A capabilities handler may declare it.
  if (!isImplemented('create_media_buy') || isImplemented(CAPABILITIES)) return undefined;
  return (
    'Buyers on @adcp/sdk 14 send no creatives to this server. Accept creatives that have ' +
    'format_kind, give each product format_options, and then set ' +
    'capabilities.media_buy.features.canonical_creatives to true.'
  );
}

function needsOf({ spec }: AdcpServerDefinition, specialisms: string[], declared: object): Need[] {
  const bySpecialism = specialisms.flatMap((claim) =>
    demandedTools(spec.specialisms[claim]!.requiredTools).map((tools) => ({ claim, tools })),
  );
  const byCapability = Object.entries(TOOLS_BY_CAPABILITY)
    .filter(([path]) => path.split('.').reduce(memberOf, declared))
    .flatMap(([claim, tools]) => tools.map((tool) => ({ claim, tools: [tool] })));
  return [...bySpecialism, ...byCapability];
}

/** Says which claims rest on a stub or on no handler, or nothing if all are met. */
export function unmetClaims(
  definition: AdcpServerDefinition,
  specialisms: string[],
  declared: object,
  isImplemented: (tool: string) => boolean,
): string | undefined {
  const files = new Map(
    Object.entries(definition.handlers).map(([file, handler]) => [handler.definition.name, file]),
  );
  const describe = (tool: string) =>
    files.has(tool) ? `${files.get(tool)} is a stub` : `${tool} has no handler file`;
  const claimsByGap = new Map<string, string[]>();
  for (const { claim, tools } of needsOf(definition, specialisms, declared)) {
    if (tools.some(isImplemented)) continue;
    const gap = tools.map(describe).join(' and ') + (tools.length > 1 ? '; one will do' : '');
    claimsByGap.set(gap, [...(claimsByGap.get(gap) ?? []), claim]);
  }
  if (claimsByGap.size === 0) return undefined;
  const lines = [...claimsByGap].map(([gap, claims]) => `  ${gap} (for ${claims.join(', ')})`);
  return [
    'The server claims more than it implements:',
    ...lines,
    'Write each handler and change its .stub to .implement, or drop the claim.',
  ].join('\n');
}

/** What is wrong with the declared capabilities, in any release. A handler may supply what they lack. */
export function capabilityFaults(
  tool: ToolDefinition,
  facts: ServerFacts,
  declared: object,
  hasHandler: boolean,
): string | undefined {
  if (facts.protocols.length === 0) return undefined;
  const reply = capabilitiesOf(tool, facts, declared, '');
  const { value, undeclared } = pruneEnveloped(tool, reply, undefined, facts.release);
  const issues = tool.response.validate(value);
  const certain = hasHandler ? issues.filter(({ keyword }) => keyword !== 'required') : issues;
  const problems = explain(undeclared, certain);
  if (problems) return `The capabilities option is not valid. ${problems}`;
  if (hasHandler) return undefined;
  const lowering = new Lowering(new Map([[tool.name, tool]]));
  for (const release of facts.releases.all) {
    const { problems } = lowering.attempt(tool.name, value as Reply, release);
    if (problems)
      return `The capabilities option is not valid in AdCP ${release.name}. ${problems}`;
  }
  return undefined;
}
