// Runs in a checkout. For each message it retries stored calls, and answers with their rate.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [CALLERS, KEYS, REPLAYS] = [10, 2000, 10_000];

const source = pathToFileURL(join(process.cwd(), 'scripts/conformance/durability/seller.ts'));
const { buyRequest, createSeller } = (await import(
  source.href
)) as typeof import('../../conformance/durability/seller.js');
const server = createSeller({ env: { ...process.env, ADCP_RATE_LIMIT: '0', LOG_LEVEL: 'silent' } });
await server.start();

async function perSecond(calls: number, isReplay: boolean): Promise<number> {
  const started = performance.now();
  let next = 0;
  const keepCalling = async () => {
    while (next < calls) {
      const input = buyRequest(`${next++ % KEYS}`);
      const reply = await server.call({ tool: 'create_media_buy', input, caller: { id: 'buyer' } });
      if (!reply.ok || reply.json.includes('"replayed":true') !== isReplay)
        throw new Error(`Wrong reply: ${JSON.stringify(reply)}`);
    }
  };
  await Promise.all(Array.from({ length: CALLERS }, keepCalling));
  return (calls * 1000) / (performance.now() - started);
}

await perSecond(KEYS, false);
process.on('message', () => void perSecond(REPLAYS, true).then((rate) => process.send!(rate)));
process.send!('ready');
