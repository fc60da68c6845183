import type { CreativeAsset, SyncCreativesRequest } from '../spec/index.js';
import { problem, type Problem } from '../base/errors.js';
import type { AssignmentStep } from '../model/release.js';

export function assignmentSteps({
  assignment_operations = [],
}: SyncCreativesRequest): AssignmentStep[] {
  return assignment_operations.map((each, index) => {
    const step = { packageId: each.package_id, field: `assignment_operations[${index}]` };
    if (each.operation === 'unassign') return { ...step, remove: each.creative_id };
    const { creative_id, weight, placement_ids } = each;
    const remove = each.operation === 'replace' ? each.replaces_creative_id : undefined;
    return { ...step, remove, add: { creative_id, weight, placement_ids } };
  });
}

export function creativeProblem(creative: CreativeAsset): Problem | undefined {
  if (!('localization' in creative) || !creative.localization) return undefined;
  return problem(
    'UNSUPPORTED_FEATURE',
    'Send each language as a creative of its own.',
    'localization',
  );
}

export function creativeView({ rights }: CreativeAsset) {
  return { rights };
}
