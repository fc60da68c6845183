// AdCP's own command-line buyer, over both transports.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { officialSdkFolder } from '../../peers.js';
import { buyRequest } from '../durability/seller.js';
import { allowedBrief, createAgent, key, refusedBrief } from './agent.js';
import { runJudge, type Verdict } from './judge.js';

const cases = [
  { kind: 'success', tool: 'get_products', input: () => allowedBrief, shows: /"products": \[\]/ },
  {
    kind: 'error',
    tool: 'get_products',
    input: () => refusedBrief,
    shows: /POLICY_VIOLATION.*We do not carry that/,
  },
  {
    kind: 'submitted',
    tool: 'create_media_buy',
    input: () => buyRequest(randomUUID()),
    shows: /"task_id": "task_[^]*"status": "submitted"/,
  },
];

export async function adcpCli(): Promise<Verdict[]> {
  const cli = join(officialSdkFolder(), 'bin/adcp.js');
  const server = createAgent();
  const { url } = await server.listen();
  const verdicts: Verdict[] = [];
  for (const [protocol, address] of Object.entries({ mcp: `${url}/mcp`, a2a: url })) {
    for (const { kind, tool, input, shows } of cases) {
      const payload = JSON.stringify(input());
      const args = [cli, address, tool, payload, '--protocol', protocol, '--auth', key, '--json'];
      const run = await runJudge(process.execPath, args, { ADCP_SKIP_VERSION_CHECK: '1' });
      const output = run.stdout + run.stderr;
      const isRight = run.succeeded === (kind !== 'error') && shows.test(output);
      const failure = isRight ? undefined : `Unexpected outcome:\n${output}`;
      verdicts.push({ title: `adcp CLI, ${kind} over ${protocol}`, failure });
    }
  }
  await server.close();
  return verdicts;
}
