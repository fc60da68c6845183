import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { membersOf, namesOf, rewrite } from '../../../runtime/advertise/keywords.js';
import { isRecord, type JsonObject } from '../../../runtime/json.js';
import { installPeers } from '../../peers.js';
import type { Verdict } from '../mcp/judge.js';
import { type ProviderName, type SentTool, startProvider } from './provider.js';
import type { Scaffold } from './scaffold.js';

const folder = installPeers(
  'ai@7.1.21',
  '@ai-sdk/mcp@2.0.108',
  '@ai-sdk/anthropic@4.0.129',
  '@ai-sdk/google@4.0.137',
  '@openai/agents@0.20.0',
  '@langchain/mcp-adapters@2.0.3',
  '@langchain/core@1.5.1',
  '@langchain/openai@1.8.5',
  '@google/genai@3.12.0',
);
Object.assign(process.env, { LANGSMITH_TRACING: 'false', OPENAI_AGENTS_DISABLE_TRACING: '1' });
copyFileSync(join(import.meta.dirname, 'hosts.mjs'), join(folder, 'hosts.mjs'));
const { hosts } = (await import(pathToFileURL(join(folder, 'hosts.mjs')).href)) as {
  hosts: Record<string, (scaffold: Scaffold, modelUrl: string) => Promise<void>>;
};

/** What each provider allows as the name of a tool, and of a field. */
const names: Record<ProviderName, [tool: RegExp, field: RegExp]> = {
  Anthropic: [/^[\w-]{1,64}$/, /^[\w.-]{1,64}$/],
  Gemini: [/^[a-z_][\w.:-]{0,127}$/i, /^[a-z_]\w{0,63}$/i],
  OpenAI: [/^[\w-]{1,64}$/, /./],
};
const ajv = new Ajv2020({ strict: false });

/** The rules for tools that are not strict. Each of the others is held against every provider. */
function* faultsOf({ name, description = '', schema, isStrict }: SentTool, provider: ProviderName) {
  const [toolName, fieldName] = names[provider];
  if (!toolName.test(name)) yield 'has a name that is not allowed';
  if (description.length === 0 || description.length > 1024)
    yield 'needs 1 to 1,024 characters of description';
  if (isStrict) yield 'is sent as strict, which wants every object closed';
  if (!ajv.validateSchema(schema)) yield `is no JSON Schema 2020-12: ${ajv.errorsText()}`;
  if (schema['type'] !== 'object' || !isRecord(schema['properties'])) yield 'takes no object';
  for (const keyword of ['anyOf', 'oneOf', 'allOf', 'not', 'enum']) {
    if (keyword in schema) yield `has ${keyword} at its root`;
  }
  const parts: JsonObject[] = [];
  rewrite(schema, (part) => (parts.push(part), part));
  for (const part of parts) {
    const fields = new Map(membersOf(part['properties']));
    if ('$ref' in part) yield 'has a $ref';
    if ([part['type']].flat().includes('array') && !part['items'])
      yield 'has an array with no items';
    for (const key of namesOf(part['required'])) {
      if (!fields.has(key)) yield `requires ${key}, which is not among its properties`;
    }
    for (const key of fields.keys()) if (!fieldName.test(key)) yield `has the field ${key}`;
  }
}

/** Loads the list through each framework, makes a call, and judges what its provider was sent. */
export async function* judgeFrameworks(subject: string, scaffold: Scaffold, count: number) {
  for (const [host, converse] of Object.entries(hosts)) {
    const { url, seen, close } = await startProvider();
    const faults: string[] = [];
    await converse(scaffold, url).catch((error: unknown) => faults.push(String(error)));
    close();
    const { provider = 'OpenAI', tools, last } = seen;
    if (tools.length !== count) faults.push(`It sent ${tools.length} of ${count} tools.`);
    if (!last.includes('run_of_site_display')) faults.push('The model never got the products.');
    for (const tool of tools) {
      for (const fault of new Set(faultsOf(tool, provider))) faults.push(`${tool.name} ${fault}`);
    }
    yield {
      title: `${subject}: ${host} sends ${provider} ${tools.length} tools, and calls one`,
      failure: faults.join('\n') || undefined,
    } satisfies Verdict;
  }
}
