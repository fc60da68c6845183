import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { readJsonFile } from '../../generator/load/files/json-file.js';
import { loadModel } from '../../generator/load/index.js';
import { listSources } from '../../generator/load/files/source-files.js';
import type { SchemaDocument } from '../../generator/model/types.js';
import { smallestValue } from '../../generator/sample/index.js';
import type { Server, ServerOptions } from '../../runtime/index.js';
import type { JsonObject } from '../../runtime/json.js';
import { tempFolder } from '../scratch.js';

/** Says what is wrong with a value, if anything. */
export type Judge = (document: SchemaDocument, value: unknown) => string | undefined;

/** Ajv on the tree's own files, so that the judge shares nothing with our loader's reading. */
function ajvJudge(tree: string): Judge {
  const ajv = new Ajv({ strict: false, validateSchema: false, code: { optimize: false } });
  formats.default(ajv);
  const ids = new Map<string, string>();
  // The deepest copy of a schema goes first, because it is the one at its `$id`'s own path.
  const depth = ({ path }: { path: string }) => path.split('/').length;
  for (const { path, origin } of listSources(tree).sort((a, b) => depth(b) - depth(a))) {
    const schema = readJsonFile(origin) as { $id?: string };
    if (schema.$id === undefined) continue;
    ids.set(path, schema.$id);
    if (!(schema.$id in ajv.refs)) ajv.addSchema(schema);
  }
  return ({ path }, value) =>
    ajv.validate(ids.get(path) ?? path, value) ? undefined : ajv.errorsText();
}

/**
 * Serves generated output as `npm run dev` does, calls every tool with the official MCP client, and
 * has Ajv judge each reply. Returns the replies and what was wrong.
 */
export async function callEveryStub(tree: string, out: string, judge = ajvJudge(tree)) {
  const { createServer } = (await import(pathToFileURL(join(out, 'server.ts')).href)) as {
    createServer: (options: ServerOptions) => Server;
  };
  const env = { PORT: '0', DATABASE_URL: `file:${join(tempFolder(), 'db')}`, LOG_LEVEL: 'error' };
  const server = createServer({ mode: 'dev', env: { ...env, ADCP_RATE_LIMIT: '0' } });
  const client = new Client({ name: 'stub-check', version: '1' });
  const replies = new Map<string, unknown>();
  const faults: string[] = [];
  try {
    const { url } = await server.listen();
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url)));
    const listed = new Set((await client.listTools()).tools.map(({ name }) => name));
    for (const { name, request, response, adcp } of loadModel(tree).model.tools) {
      // The test controller is served only in a sandbox.
      if (adcp?.protocol === 'compliance') continue;
      const input = smallestValue(request.root) as JsonObject;
      if ('idempotency_key' in input) input['idempotency_key'] = crypto.randomUUID();
      const { isError, structuredContent } = await client.callTool({ name, arguments: input });
      replies.set(name, structuredContent);
      const fault = isError
        ? JSON.stringify(structuredContent)
        : judge(response, structuredContent);
      if (fault ?? !listed.has(name)) faults.push(`${name}: ${fault ?? 'not listed'}`);
    }
  } finally {
    await client.close();
    await server.close();
  }
  return { replies, faults };
}
