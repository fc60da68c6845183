// The official MCP client alone: no AdCP, and no validation of the reply's fields.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { measure, token, url } from './measure.js';

const client = new Client({ name: 'bench', version: '1' });
const requestInit = { headers: { authorization: `Bearer ${token}` } };
await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
await measure(async (request) => {
  const { structuredContent } = await client.callTool({ name: 'get_products', arguments: request });
  return (structuredContent as { products: unknown[] }).products;
});
