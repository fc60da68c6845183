// The official SDK's buyer, pinned to the seller's release. It has no types here.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { measure, token, url } from './measure.js';

const load = createRequire(join(process.env['SDK_FOLDER'] ?? '', 'package.json'));
const { SingleAgentClient } = load('@adcp/sdk');

const protocol = url.endsWith('/a2a') ? 'a2a' : 'mcp';
const agent_uri = protocol === 'a2a' ? new URL(url).origin : url;
const agent = { id: 'seller', name: 'seller', agent_uri, protocol, auth_token: token };
const client = new SingleAgentClient(agent, { adcpVersion: '3.1.18' });
await measure(async (request) => {
  const { data, error } = await client.getProducts(request);
  if (error) throw new Error(error);
  return data.products;
});
