import type { CreativeAssignment, SyncCreativesRequest } from '../spec/index.js';

/** One of the changes to packages' creatives that a sync lists in order. All are made, or none. */
export interface AssignmentStep {
  packageId: string;
  remove?: string;
  add?: CreativeAssignment;
  field: string;
}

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
