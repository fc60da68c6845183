import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { describeTool } from '../../../generator/emit/tool-description.js';
import { WireSchemas } from '../../../generator/emit/wire/index.js';
import { loadModel } from '../../../generator/load/index.js';
import { hintsOf } from '../../../runtime/advertise/hints.js';
import { Catalogue } from '../../../runtime/mcp/catalogue.js';
import { installPeers } from '../../peers.js';
import type { Verdict } from '../mcp/judge.js';

interface Tokenizer {
  countTokens(text: string): number;
}

const requirePeer = createRequire(join(installPeers('gpt-tokenizer@4.1.2'), 'package.json'));
const tokenizers = ['o200k_base', 'cl100k_base'].map(
  (name) => requirePeer(`gpt-tokenizer/encoding/${name}`) as Tokenizer,
);

const combinators = '$ref allOf anyOf oneOf not if then else dependentSchemas'.split(' ');

/** The list of a server that has every tool of a tree. */
export async function listOfTree(folder: string): Promise<Tool[]> {
  const { model } = loadModel(folder);
  const wire = new WireSchemas(model);
  const tools = model.tools.map((tool) => ({
    name: tool.name,
    description: describeTool(tool),
    hints: hintsOf(tool),
    ...wire.inProcess(tool),
  }));
  const answer = await Catalogue.of(tools).answer('tools/list', {}, 'legacy');
  if ('error' in answer) throw new Error(answer.error.message);
  return (JSON.parse(`{${answer.members.toString()}}`) as { tools: Tool[] }).tools;
}

function faultsOf({ name, description = '', inputSchema }: Tool): string[] {
  const untyped = Object.entries(inputSchema.properties ?? {}).filter(
    ([, each]) => !('type' in each),
  );
  return [
    ...combinators.filter((keyword) => keyword in inputSchema).map((each) => `has ${each}`),
    ...untyped.map(([key]) => `gives ${key} no type`),
    ...(/^(?:$|Request (?:parameters|payload))/.test(description) ? ['is not described'] : []),
  ].map((fault) => `${name} ${fault}`);
}

export function judgeList(
  subject: string,
  tools: Tool[],
  most: { bytes: number; inputTokens: number },
): Verdict {
  const bytes = Buffer.byteLength(JSON.stringify({ tools }));
  // All that a host shows its model.
  const inputs = JSON.stringify(
    tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
  );
  const tokens = Math.max(...tokenizers.map((tokenizer) => tokenizer.countTokens(inputs)));
  const faults = tools.flatMap(faultsOf);
  if (tools.length === 0) faults.push('No tool is listed.');
  if (bytes > most.bytes) faults.push(`More than ${most.bytes} bytes.`);
  if (tokens > most.inputTokens) faults.push(`More than ${most.inputTokens} tokens.`);
  return {
    title: `${subject}: ${tools.length} tools, ${bytes} bytes, inputs of ${tokens} tokens`,
    failure: faults.join('\n') || undefined,
  };
}
