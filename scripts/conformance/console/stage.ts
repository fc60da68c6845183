import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { keyOf, SellerProcess } from '../../load/seller.js';
import { sdkTree } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { freePort } from '../postgres.js';
import { run } from '../scaffold/shell.js';
import { cli, scaffoldLinked } from '../seller/linked.js';
import { startOutside } from './outside.js';

/**
 * The scaffold, with a review that holds some creatives, a format of tags, a sponsorship and signals.
 * `SELLER_PROJECT` names a folder in which to keep it between runs.
 */
export async function buildProject(): Promise<string> {
  const project = process.env['SELLER_PROJECT'] ?? join(tempFolder(), 'seller');
  if (existsSync(project)) return project;
  await scaffoldLinked(
    project,
    '--specialism=sales-guaranteed,sales-non-guaranteed,signal-marketplace',
    `--schemas=${sdkTree('3.2.0-beta.5')}`,
  );
  writeFileSync(
    join(project, 'src/rules/review.ts'),
    `export const holdsCreatives = true;
    export const reviewCreative = ({ creative_id }) => creative_id.startsWith('held') ? 'hold' : 'approve';`,
  );
  const capabilities = join(project, 'src/capabilities.ts');
  const more = "'keyword_targets', 'axe_include_segment', 'language',";
  writeFileSync(capabilities, readFileSync(capabilities, 'utf8').replace("'language',", more));
  const path = join(project, 'catalogue.json');
  const catalogue = JSON.parse(readFileSync(path, 'utf8')) as {
    formats: object[];
    inventory: Record<string, object>;
  };
  const assets = ['html', 'text', 'url', 'video', 'vast', 'tag_url'].map((asset_id) => {
    const asset_type = asset_id.replace('tag_', '');
    return { item_type: 'individual', asset_id, asset_type, required: false };
  });
  catalogue.formats.push({ format_id: { id: 'rich' }, name: 'Rich', assets });
  catalogue.inventory = {
    homepage_display: { slots: 2 },
    sports_video: { impressions_per_day: 200_000 },
  };
  writeFileSync(path, JSON.stringify(catalogue, null, 2));
  await run(project, 'node', ...cli, 'build', 'src/main.ts', 'src/operator.ts');
  return project;
}

/** Starts Node in the project, and resolves once it has printed something that matches. */
export function startNode(project: string, args: string[], env: NodeJS.ProcessEnv, ready: RegExp) {
  const child = spawn(process.execPath, args, {
    cwd: project,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  child.once('exit', () => process.off('exit', kill));
  return new Promise<{ child: ChildProcess; output: string }>((resolve, reject) => {
    let output = '';
    setTimeout(() => reject(new Error(`It never printed ${ready}: ${output}`)), 60_000).unref();
    child.once('exit', () => reject(new Error(`It ended, after: ${output}`)));
    child.stdout.on('data', (chunk: Buffer) => {
      if (ready.test((output += chunk.toString()))) resolve({ child, output });
    });
  });
}

export async function eventually(what: string, isTrue: () => unknown): Promise<void> {
  for (let tries = 0; !(await isTrue()); tries++) {
    assert.ok(tries < 300, `Never true: ${what}`);
    await sleep(100);
  }
}

/** A seller with a real ad server, and its console in another process. */
export class Stage {
  url = '';
  env: NodeJS.ProcessEnv = {};
  project = '';
  outside!: Awaited<ReturnType<typeof startOutside>>;
  seller!: SellerProcess;
  readonly #consoles: ChildProcess[] = [];

  static async start(project: string, DATABASE_URL: string): Promise<Stage> {
    const stage = new Stage();
    const outside = (stage.outside = await startOutside());
    stage.project = project;
    stage.env = {
      DATABASE_URL,
      ADCP_API_KEYS: `northwind:${keyOf('northwind')},globex:${keyOf('globex')}`,
      ADCP_BUYER_OPERATORS: 'northwind:agency.example,globex:agency.example',
      ADCP_WEBHOOKS: 'loopback',
      ADCP_OAUTH_ISSUER: outside.url,
      AD_SERVER_URL: outside.url,
      STAFF_WEBHOOK_URL: `${outside.url}/chat`,
      CONSOLE_PORT: String(await freePort()),
    };
    stage.seller = await new SellerProcess(project, stage.env).start();
    stage.url = await stage.startConsole();
    return stage;
  }

  async startConsole(more: NodeJS.ProcessEnv = {}): Promise<string> {
    const ready = /Staff console on (\S+)\n/;
    const args = ['dist/src/operator.js', 'console'];
    const { child, output } = await startNode(this.project, args, { ...this.env, ...more }, ready);
    this.#consoles.push(child);
    return ready.exec(output)![1]!;
  }

  async linkFor(name: string): Promise<string> {
    return (await this.seller.operator('sign-in', name)).trim().split('\n').at(-1)!;
  }

  async stop(): Promise<void> {
    for (const child of this.#consoles) if (child.kill('SIGTERM')) await once(child, 'exit');
    await this.seller.kill();
    this.outside.close();
  }
}
