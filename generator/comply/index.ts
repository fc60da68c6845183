import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Config, usesCache } from '../config.js';
import { InputError, shownPath } from '../problems.js';
import { defaultLock, readLock } from '../sync/lock.js';
import { type Agent, startAgent } from './agent.js';
import { judge } from './judge.js';
import { confineToLoopback } from './loopback.js';
import { raiseRecord, readRecord, recordFile } from './record.js';
import { type Detail, formatVerdict } from './report.js';
import { openRunner, pickRelease, storyboardReleases } from './runner.js';
import { runStoryboards, type Selection } from './storyboards.js';

export interface ComplyOptions extends Omit<Selection, 'release'>, Detail {
  release?: string;
  /** An agent that already runs, to test in place of the project's. */
  url?: string;
  key?: string;
}

/** Runs AdCP's storyboards, prints the verdict, and says whether it is a pass. */
export async function comply(config: Config, options: ComplyOptions): Promise<boolean> {
  const { protocol, only, without, url, key } = options;
  const { isLoopback } = await confineToLoopback();
  const running = url === undefined ? undefined : { url: agentAddress(url, isLoopback), key };
  const record = readRecord(config.root);
  const folder = join(config.root, '.cache/comply');
  const runner = openRunner(folder);

  const releases = storyboardReleases(runner);
  const ownVersion = await projectVersion(config);
  const release = pickRelease(releases, options.release ?? ownVersion);
  if (!release) {
    throw new InputError(
      `error: There are storyboards for ${releases.join(', ')}, not for ${options.release ?? ownVersion}.`,
    );
  }
  const name = release === pickRelease(releases, ownVersion) ? protocol : `${protocol}@${release}`;
  const isFullRun = only.length + without.length === 0;
  // Another agent's count says nothing about this project's.
  const isRecorded = isFullRun && !running;

  console.log(`Running the AdCP ${release} storyboards over ${protocol.toUpperCase()}.`);
  if (isFullRun) console.log('The runner may wait two minutes for webhooks that must not come.');
  mkdirSync(folder, { recursive: true });
  const agent: Agent & { stop?(): Promise<void> } =
    running ?? (await startAgent(config.root, join(folder, `${name}.log`)));
  const results = await runStoryboards(runner, agent, { ...options, release }).finally(() =>
    agent.stop?.(),
  );
  writeFileSync(join(folder, `${name}.json`), JSON.stringify(results));

  const verdict = judge(results, isRecorded ? (record[name] ?? 0) : 0, release);
  console.log(`\n${formatVerdict(verdict, options)}`);
  console.log(`\nEvery step's request and reply is in ${shownPath(join(folder, name))}.json.`);
  if (isRecorded && verdict.isPass && verdict.passed > verdict.least) {
    raiseRecord(config.root, name, verdict.passed);
    console.log(`${recordFile} now expects ${verdict.passed} steps to pass. Commit it.`);
  }
  return verdict.isPass;
}

function agentAddress(text: string, isLoopback: (host: string) => boolean): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || !isLoopback(url.hostname.replace(/^\[|]$/g, ''))) {
    throw new InputError(
      'error: --url must be a loopback address, such as http://127.0.0.1:3000. The storyboards create and cancel buys.',
    );
  }
  return url.origin + url.pathname.replace(/(\/mcp|\/a2a)?\/?$/, '');
}

async function projectVersion(config: Config): Promise<string> {
  if (usesCache(config)) return (readLock(config.lock) ?? defaultLock()).version ?? 'this tree';
  const { loadModel } = await import('../load/index.js');
  return loadModel(config.schemas).model.adcp?.version ?? 'this tree';
}
