// The official MCP conformance scenarios that apply to a server with tools and their schemas.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPeers, repoRoot } from '../../peers.js';
import { tempFolder } from '../../scratch.js';
import { createFixture } from './fixture.js';
import { runJudge, type Verdict } from './judge.js';

const suite = '@modelcontextprotocol/conformance';

const inBothEras = [
  'tools-list',
  'tools-call-simple-text',
  'tools-call-error',
  'json-schema-2020-12',
  'dns-rebinding-protection',
  'server-sse-multiple-streams',
];

const scenarios = {
  '2025-11-25': [...inBothEras, 'server-initialize', 'server-session-lifecycle', 'ping'],
  '2026-07-28': [...inBothEras, 'server-stateless', 'http-header-validation', 'caching'],
};

/** Checks within those scenarios that need prompts, elicitation, sampling or logging. */
const inapplicable = [
  'sep-2549-prompts-list-caching-hints',
  'sep-2575-server-rejects-undeclared-capability',
  'sep-2575-missing-capability-http-400',
  'sep-2575-http-server-no-independent-requests-on-stream',
  'sep-2575-server-no-log-without-loglevel',
];

/** Checks that we fail on purpose: hosts drop a tool whose input has these keywords at its root. */
const departures = [
  'sep-2106-composition-keywords-preserved',
  'sep-2106-conditional-keywords-preserved',
];

const excused = new Set([...inapplicable, ...departures]);

interface Check {
  id: string;
  status: string;
  errorMessage?: string;
}

/** The suite needs Node 22. The server under test stays on the Node that runs this script. */
function nodeForSuite(): string {
  if (Number.parseInt(process.versions.node) >= 22) return process.execPath;
  const prefix = join(repoRoot, '.cache/node22');
  const node = join(prefix, 'bin/node');
  if (existsSync(node)) return node;
  try {
    execFileSync('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', 'nodejs=22']);
  } catch (cause) {
    throw new Error('Run this under Node 22 or later, or install micromamba.', { cause });
  }
  return node;
}

function verdictOn(title: string, output: string, scenario: string): Verdict {
  const folder = readdirSync(output).find((name) => name.startsWith(`server-${scenario}-2`));
  if (folder === undefined) return { title, failure: 'The suite left no result.' };
  const checks = JSON.parse(readFileSync(join(output, folder, 'checks.json'), 'utf8')) as Check[];
  const passed = checks.filter(({ status }) => status === 'SUCCESS').length;
  const faults = checks
    .filter(({ id, status }) => /FAILURE|WARNING/.test(status) && !excused.has(id))
    .map(({ id, errorMessage }) => `${id}: ${errorMessage}`);
  if (passed === 0) faults.push('No check passed.');
  return {
    title: `${title} (${passed} of ${checks.length} checks passed)`,
    failure: faults.join('\n') || undefined,
  };
}

export async function mcpScenarios(): Promise<Verdict[]> {
  const cli = join(installPeers(`${suite}@0.2.0-alpha.12`), 'node_modules', suite, 'dist/index.js');
  const node = nodeForSuite();
  const server = createFixture();
  const { url } = await server.listen();
  const verdicts: Verdict[] = [];
  for (const [version, names] of Object.entries(scenarios)) {
    // One run of everything is quicker than a run for each; only the scenarios above are judged.
    const output = tempFolder();
    const selection = ['--suite', 'all', '--spec-version', version];
    await runJudge(node, [cli, 'server', '--url', `${url}/mcp`, ...selection, '-o', output]);
    verdicts.push(...names.map((name) => verdictOn(`MCP ${version} ${name}`, output, name)));
  }
  await server.close();
  return verdicts;
}
