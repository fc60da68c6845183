import assert from 'node:assert/strict';
import { join } from 'node:path';
import { spec } from '../../../generated/spec.js';
import { complianceFolder, sdkModule, startSeller, vectorKeys } from './support.js';

interface Step {
  step_id: string;
  passed: boolean;
  skipped?: boolean;
  error?: string;
}

interface Runner {
  getComplianceStoryboardById(id: string, options: object): object;
  runStoryboard(
    url: string,
    storyboard: object,
    options: object,
  ): Promise<{ phases: { steps: Step[] }[] }>;
}

const NEEDS_DIGEST = '007-missing-content-digest';
const FORBIDS_DIGEST = '018-digest-covered-when-forbidden';
/** The runner gives this one to its own verifier, and then fails it for having no HTTP status. */
const NEVER_SENT = '025-jwk-alg-crv-mismatch';

/** The storyboard has vectors for each digest policy, and no one server can have all three. */
const RUNS = [
  ['either', { skipVectors: [NEEDS_DIGEST, FORBIDS_DIGEST, NEVER_SENT] }],
  ['required', { onlyVectors: ['002-post-with-content-digest', NEEDS_DIGEST] }],
  ['forbidden', { onlyVectors: [FORBIDS_DIGEST] }],
] as const;

export async function checkStoryboard(): Promise<string> {
  const runner = sdkModule<Runner>('testing/index.js');
  const complianceDir = join(complianceFolder, spec.version);
  const storyboard = runner.getComplianceStoryboardById('signed_requests', { complianceDir });
  const keys = vectorKeys(join(complianceDir, 'test-vectors/request-signing'));
  const [passed, seen] = [new Set<string>(), new Set<string>()];
  for (const [contentDigest, request_signing] of RUNS) {
    const seller = await startSeller({
      env: { ADCP_API_KEYS: 'runner:runner-key' },
      // As the storyboard's test kit asks.
      requestSigning: {
        mode: 'required',
        contentDigest,
        requiredFor: ['create_media_buy', 'tasks/cancel'],
        buyers: { runner: { keys, revokedKeys: ['test-revoked-2026'] } },
        maxNoncesPerKey: 100,
      },
    });
    const { phases } = await runner.runStoryboard(`${seller.url}/mcp`, storyboard, {
      adcpVersion: spec.version,
      complianceDir,
      allow_http: true,
      auth: { type: 'bearer', token: 'runner-key' },
      request_signing,
    });
    await seller.close();
    for (const step of phases.flatMap(({ steps }) => steps)) {
      assert.ok(step.passed || step.skipped, `${contentDigest}, ${step.step_id}: ${step.error}`);
      seen.add(step.step_id);
      if (!step.skipped) passed.add(step.step_id);
    }
  }
  // The runner itself leaves out the vectors about URLs, which MCP cannot vary.
  assert.ok(passed.size >= 31, `Only these passed: ${[...passed].join(', ')}`);
  return `the signed-requests storyboard: ${passed.size} steps passed, ${seen.size - passed.size} skipped`;
}
