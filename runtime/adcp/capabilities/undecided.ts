import type { ToolDefinition } from '../../definition.js';
import { runtimeReplies } from '../protocol/lowering.js';
import type { ServedReleases } from '../protocol/versions.js';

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
