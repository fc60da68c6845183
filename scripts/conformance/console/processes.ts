import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { keyed, post, succeed, toolCall } from '../../load/buyer.js';
import { SellerProcess } from '../../load/seller.js';
import { tempFolder } from '../../scratch.js';
import { check } from '../check.js';
import { run } from '../scaffold/shell.js';
import { cli, scaffoldLinked } from '../seller/linked.js';
import { crawlConsole } from './crawl.js';
import { startNode } from './stage.js';

const CONSOLE_SOURCE = /agents\/console\/|node_modules\/(hono|@hono|openid-client)\//;

export async function checkSignalsAlone(): Promise<void> {
  const project = await scaffoldLinked(join(tempFolder(), 'agent'), '--specialism=signal-owned');
  await run(project, 'node', ...cli, 'build', 'src/main.ts', 'src/operator.ts');
  const env = { DATABASE_URL: `file:${join(tempFolder(), 'db')}` };
  const agent = await new SellerProcess(project, env).start();
  const activate = (account: string) => {
    const destinations = [{ type: 'platform', platform: 'Example DSP', account }];
    const request = {
      signal_agent_segment_id: 'subscribers',
      pricing_option_id: 'cpm',
      destinations,
    };
    return succeed(agent.url, 'a', 'activate_signal', keyed(request));
  };
  // More than one page holds.
  const seats = Array.from({ length: 55 }, (_, index) => `seat-${index}`);
  try {
    for (const seat of seats) await activate(seat);
  } finally {
    await agent.kill();
  }
  writeFileSync(join(project, 'signals.json'), '{,');
  const pages = await crawlConsole(project, env);
  assert.match(pages.get('/status')!, /last good one[^]*signals\.json:1:2/);
  assert.match(pages.get('/activations')!, /subscribers[^]*Example DSP/);
  const listed = `${pages.get('/activations')}${pages.get('/activations?after=50')}`;
  assert.deepEqual(listed.match(/seat-\d+/g)?.sort(), seats.sort());
  assert.match(pages.get('/buyers/a')!, /Set a limit/);
  assert.doesNotMatch([...pages.keys()].join(), /buys|inventory|invoices/);
}

export async function checkProcesses(project: string): Promise<void> {
  const folder = tempFolder();
  const chunksOfConsole = readdirSync(join(project, 'dist/src'))
    .filter((name) => name.endsWith('.map'))
    .filter((name) => CONSOLE_SOURCE.test(readFileSync(join(project, 'dist/src', name), 'utf8')))
    .map((name) => name.slice(0, -'.map'.length));

  /** Node's coverage report lists every script that the process compiled. */
  async function loadsConsole(
    flags: string[],
    ready: RegExp,
    use: (output: string) => Promise<unknown>,
  ) {
    const coverage = tempFolder();
    const env = {
      PORT: '0',
      CONSOLE_PORT: '0',
      DATABASE_URL: `file:${join(folder, 'db')}`,
      NODE_V8_COVERAGE: coverage,
    };
    const { child, output } = await startNode(project, ['dist/src/main.js', ...flags], env, ready);
    await use(output);
    child.kill('SIGINT');
    await once(child, 'exit');
    const scripts = readdirSync(coverage).map((name) => readFileSync(join(coverage, name), 'utf8'));
    return chunksOfConsole.some((name) => scripts.some((text) => text.includes(name)));
  }

  await check("the buyers' server loads none of the console, unless with --dev", async () => {
    const call = (output: string) =>
      post(
        /MCP listening on (\S+)/.exec(output)![1]!,
        undefined,
        toolCall('get_products', { buying_mode: 'wholesale' }),
      );
    assert.equal(await loadsConsole([], /A2A listening.*\n/, call), false);
    const link = /Sign in .*: (\S+)\n/;
    const visit = async (output: string) =>
      assert.match(await (await fetch(link.exec(output)![1]!)).text(), /Sign in as/);
    assert.equal(await loadsConsole(['--dev'], link, visit), true);
  });
}
