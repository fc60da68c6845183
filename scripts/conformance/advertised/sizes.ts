import { randomUUID } from 'node:crypto';
import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { loadConfig } from '../../../generator/config.js';
import { describeTool } from '../../../generator/emit/tool-description.js';
import { WireSchemas } from '../../../generator/emit/wire/index.js';
import { generate } from '../../../generator/generate.js';
import { loadModel } from '../../../generator/load/index.js';
import { hintsOf } from '../../../runtime/advertise/hints.js';
import type { Server } from '../../../runtime/index.js';
import { Catalogue } from '../../../runtime/mcp/catalogue.js';
import { installPeers, repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import type { Verdict } from '../mcp/judge.js';

interface Tokenizer {
  countTokens(text: string): number;
}

const requirePeer = createRequire(join(installPeers('gpt-tokenizer@4.1.2'), 'package.json'));
const tokenizers = ['o200k_base', 'cl100k_base'].map(
  (name) => requirePeer(`gpt-tokenizer/encoding/${name}`) as Tokenizer,
);

const combinators = '$ref allOf anyOf oneOf not if then else dependentSchemas'.split(' ');

/** The scaffold's own main module, but for starting the server. */
const serverModule = `import { loadCatalogue, sellerOptions } from './generated/seller/index.js';
import { createServer } from './generated/server.js';
import { seller } from './src/seller.js';

export function create(folder, env) {
  const catalogue = loadCatalogue(folder + '/catalogue.json', seller.specialisms);
  return createServer({ ...sellerOptions(seller, catalogue, env), env });
}
`;

/** The tools of the scaffolded seller, as the official MCP 1.x client receives them. */
export async function listOfScaffold(schemas: string): Promise<Tool[]> {
  const folder = tempFolder();
  cpSync(join(repoRoot, 'templates/seller'), folder, { recursive: true });
  symlinkSync(join(repoRoot, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const files = {
    'package.json': JSON.stringify({ type: 'module' }),
    'adcp-codegen.config.json': JSON.stringify({ seller: true, tools: [], schemas }),
    'serve.ts': serverModule,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  await generate(loadConfig(folder));

  const { create } = (await import(pathToFileURL(join(folder, 'serve.ts')).href)) as {
    create: (folder: string, env: object) => Server;
  };
  const key = randomUUID();
  const server = create(folder, {
    PORT: '0',
    LOG_LEVEL: 'silent',
    ADCP_WEBHOOKS: 'loopback',
    // The sandbox lists one more tool, so it has the longer list.
    ADCP_SANDBOX: '1',
    ADCP_API_KEYS: `buyer:${key}`,
    DATABASE_URL: `file:${join(folder, 'seller.db')}`,
  });
  const client = new Client({ name: 'advertised', version: '1' });
  try {
    const { url } = await server.listen();
    const requestInit = { headers: { authorization: `Bearer ${key}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
    return (await client.listTools()).tools;
  } finally {
    await client.close();
    await server.close();
  }
}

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
