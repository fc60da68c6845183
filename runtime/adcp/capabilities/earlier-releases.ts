import type { ToolDefinition } from '../../definition.js';
import { pruneEnveloped, type Reply } from '../protocol/envelope.js';
import { Lowering } from '../protocol/lowering.js';
import { capabilitiesOf, type ServerFacts } from './capabilities.js';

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
