import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adcp, type Runner } from './runner.js';
import { schemaArguments } from './schemas.js';
import { RESULTS, type Seller } from './seller.js';

export type Protocol = 'mcp' | 'a2a';

export interface Run {
  passed: number;
  skipped: number;
  storyboards: Map<string, { passed: number; skipped: number }>;
  failures: Failure[];
}

export interface Failure {
  storyboard: string;
  step: string;
  reason: string;
}

/** The parts of the runner's JSON that are read here. */
export interface Result {
  completeness?: string;
  summary: { headline: string; steps_passed?: number; steps_skipped?: number };
  tracks: {
    scenarios: { scenario: string; steps?: { passed: boolean; skipped?: boolean }[] }[];
  }[];
  failures?: {
    storyboard_id: string;
    step_id: string;
    error?: string;
    validation?: { description: string; expected?: unknown; actual?: unknown };
  }[];
  observations: {
    source?: { kind: string; code: string; storyboard_id?: string };
    evidence?: unknown;
  }[];
}

export async function runStoryboards(
  runner: Runner,
  seller: Seller,
  protocol: Protocol,
  only?: string,
) {
  const kits = join(runner.folder, 'compliance/cache', runner.version, 'test-kits');
  const model = readFileSync(join(kits, 'acme-outdoor.yaml'), 'utf8');
  const kit = join(seller.scratch, 'kit.yaml');
  writeFileSync(kit, model.replace(/^( +api_key:).*/m, `$1 "${seller.key}"`));

  // An A2A client starts from the agent card, which is at the root.
  const url = protocol === 'mcp' ? `${seller.url}/mcp` : seller.url;
  const args = ['storyboard', 'run', url, '--protocol', protocol, '--json', '--allow-http'];
  args.push('--auth', seller.key, '--test-kit', kit, '--webhook-receiver', 'loopback');
  args.push(...schemaArguments(runner, seller.scratch));
  if (only) args.push('--storyboards', only);
  return summarise((await adcp(runner, args, join(RESULTS, `${protocol}.json`))) as Result);
}

export function summarise(result: Result): Run {
  const storyboards: Run['storyboards'] = new Map();
  for (const { scenario, steps = [] } of result.tracks.flatMap((track) => track.scenarios)) {
    const id = scenario.slice(0, scenario.lastIndexOf('/'));
    const counts = storyboards.get(id) ?? { passed: 0, skipped: 0 };
    // The runner marks many skipped steps as passed too.
    counts.passed += steps.filter((step) => step.passed && !step.skipped).length;
    counts.skipped += steps.filter((step) => step.skipped).length;
    storyboards.set(id, counts);
  }
  const { steps_passed: passed = 0, steps_skipped: skipped = 0 } = result.summary;
  // The runner counts the steps of its security track, and leaves them out of the listing.
  const listed = [...storyboards.values()];
  storyboards.set('(unlisted: security)', {
    passed: listed.reduce((rest, each) => rest - each.passed, passed),
    skipped: listed.reduce((rest, each) => rest - each.skipped, skipped),
  });
  return { passed, skipped, storyboards, failures: [...failuresOf(result)] };
}

function* failuresOf({
  failures = [],
  observations,
  completeness,
  summary,
}: Result): Generator<Failure> {
  for (const { storyboard_id: storyboard, step_id: step, error, validation } of failures) {
    const { description, expected, actual } = validation ?? {};
    const check = `${description}: expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`;
    yield { storyboard, step, reason: [error, validation && check].filter(Boolean).join(' | ') };
  }
  for (const { source, evidence } of observations) {
    if (source?.kind !== 'storyboard' || source.code !== 'storyboard-assertion-failed') continue;
    yield {
      storyboard: source.storyboard_id!,
      step: '(invariant)',
      reason: JSON.stringify(evidence),
    };
  }
  if (!summary.steps_passed || (completeness ?? 'complete') !== 'complete') {
    yield { storyboard: '(run)', step: '(incomplete)', reason: summary.headline };
  }
}
