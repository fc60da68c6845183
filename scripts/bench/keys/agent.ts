// The small agent of the checkout that this runs in. It tells its parent its CPU time when asked.
import { pathToFileURL } from 'node:url';
import type * as agent from '../../conformance/mcp/agent.js';

const module = pathToFileURL('scripts/conformance/mcp/agent.ts').href;
const { createAgent } = (await import(module)) as typeof agent;
const { url } = await createAgent({ ...process.env, ADCP_RATE_LIMIT: '0' }).listen();
process.on('message', () => process.send!(process.cpuUsage()));
process.on('disconnect', () => process.exit());
process.send!(url);
