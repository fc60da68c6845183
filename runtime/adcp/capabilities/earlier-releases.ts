import type { ToolDefinition } from '../../definition.js';
import { pruneEnveloped, type Reply } from '../protocol/envelope.js';
import { Lowering, runtimeReplies } from '../protocol/lowering.js';
import type { ServedReleases } from '../protocol/versions.js';
import { capabilitiesOf, type ServerFacts } from './capabilities.js';

/** Names the gaps that these tools reach and that no bridge file decides, if there are any. */
export function undecidedGaps(
  { all }: ServedReleases,
  implemented: readonly ToolDefinition[],
): string | undefined {
  const tools = implemented.map(({ name }) => name).filter((name) => !runtimeReplies.has(name));
  const sections = all.flatMap(({ name, bridge }) => {
    const gaps = new Set(tools.flatMap((tool) => bridge?.undecided(tool) ?? []));
    if (gaps.size === 0) return [];
    const heading = `${bridge?.release.file} must decide what buyers on AdCP ${name} get for:`;
    return [heading, ...Array.from(gaps, (gap) => `  ${gap}`)];
  });
  if (sections.length === 0) return undefined;
  const remedy = `Give each a function, 'omit' or 'refuse'. To stop serving a release instead, run \`adcp-codegen sync --drop\`.`;
  return [...sections, remedy].join('\n');
}

/** Says why the declared capabilities have no form in an earlier release, if that is so. */
export function earlierCapabilityFaults(
  tool: ToolDefinition,
  facts: ServerFacts,
  declared: object,
): string | undefined {
  if (facts.protocols.length === 0) return undefined;
  const lowering = new Lowering(new Map([[tool.name, tool]]));
  const reply = capabilitiesOf(tool, facts, declared, '');
  const { value } = pruneEnveloped(tool, reply, undefined, facts.release);
  for (const release of facts.releases.all) {
    const problems = lowering.attempt(tool.name, value as Reply, release).problems;
    if (problems)
      return `The capabilities option is not valid in AdCP ${release.name}. ${problems}`;
  }
  return undefined;
}
