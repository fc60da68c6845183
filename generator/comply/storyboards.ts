import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../problems.js';
import type { Agent } from './agent.js';
import type { Assessment, Results, StoryboardResult } from './results.js';
import { type Runner, wrapModule } from './runner.js';
import { completedSchemas } from './schemas.js';

export type Protocol = 'mcp' | 'a2a';

export interface Selection {
  protocol: Protocol;
  release: string;
  /** Storyboard or bundle ids. With none, all that the agent's capabilities call for. */
  only: string[];
  /** Storyboard ids to leave out. */
  without: string[];
}

type RunStoryboard = (
  url: string,
  storyboard: { id: string },
  options: object,
) => Promise<StoryboardResult>;

/** Runs the SDK's assessment, as `adcp storyboard run` does. It can be called once in a process. */
export async function runStoryboards(
  runner: Runner,
  { url, key }: Agent,
  { protocol, release, only, without }: Selection,
): Promise<Results> {
  const storyboards = recordStoryboards(runner, without);
  const { setAgentTesterLogger } = runner.require('./dist/lib/testing/client.js') as {
    setAgentTesterLogger: (logger: object) => void;
  };
  const { comply } = runner.require('./dist/lib/testing/compliance/comply.js') as {
    comply: (url: string, options: object) => Promise<Assessment>;
  };
  // The SDK warns of each field that it strips from a storyboard's own request.
  console.warn = () => {};
  setAgentTesterLogger({ info() {}, error() {}, warn() {}, debug() {} });

  // An A2A client starts from the agent card, which is at the root.
  const assessment = await comply(protocol === 'mcp' ? `${url}/mcp` : url, {
    protocol,
    version: release,
    storyboards: only,
    allow_http: true,
    auth: key && { type: 'bearer', token: key },
    test_kit: testKit(runner, release, key),
    webhook_receiver: { mode: 'loopback_mock' },
    contracts: ['webhook_receiver_runner'],
    schemaRoot: completedSchemas(runner, release),
  }).catch((error: Error) => {
    throw new InputError(`error: The runner stopped. ${error.message}`);
  });
  return { assessment, storyboards };
}

/**
 * The assessment drops each step's id and request, and has no hook that gives them. So its
 * `runStoryboard` is wrapped before it loads. The list fills as the storyboards run.
 */
function recordStoryboards(runner: Runner, without: string[]): StoryboardResult[] {
  const results: StoryboardResult[] = [];
  const id = './dist/lib/testing/storyboard/runner.js';
  wrapModule<{ runStoryboard: RunStoryboard }>(runner, id, (original) => ({
    ...original,
    async runStoryboard(url, storyboard, options) {
      const chosen = without.includes(storyboard.id) ? { ...storyboard, phases: [] } : storyboard;
      const result = await original.runStoryboard(url, chosen, options);
      results.push(result);
      return result;
    },
  }));
  return results;
}

/** The brand and the credentials that the storyboards act with. */
function testKit({ folder, require }: Runner, release: string, key: string | undefined): object {
  const { parse } = require('yaml') as { parse: (text: string) => { auth: object } };
  const path = join(folder, 'compliance/cache', release, 'test-kits/acme-outdoor.yaml');
  const kit = parse(readFileSync(path, 'utf8'));
  return { ...kit, auth: key && { ...kit.auth, api_key: key } };
}
