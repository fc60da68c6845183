import type { CreativeAsset, CreativeAssignment } from '../spec/index.js';
import { refuse, unlessEmpty } from '../base/errors.js';
import { now } from '../base/time.js';
import type { Line, MediaBuy } from '../model/buy.js';
import type { Rules } from '../model/rules.js';

export interface PackageCreatives {
  creative_assignments?: CreativeAssignment[];
  creatives?: CreativeAsset[];
}

/** The line with the creatives that a request gives it. Each of the two lists replaces its last. */
export function withCreatives(line: Line, request: PackageCreatives, path: string): Line {
  const { creative_assignments: named, creatives } = request;
  if (!named && !creatives) return line;
  const inline = creatives?.map(assignmentOf) ?? [];
  for (const [key, list] of Object.entries({ creative_assignments: named, creatives: inline })) {
    for (const [index, each] of (list ?? []).entries())
      checkAssignment(each, line, `${path}${key}[${index}].`);
  }

  const inlineIds = inline.map((each) => each.creative_id);
  const replaced = new Set([...(line.inlineIds ?? []), ...inlineIds]);
  const kept =
    named ??
    (line.package.creative_assignments ?? []).filter((each) => !replaced.has(each.creative_id));
  const keptIds = new Set(kept.map((each) => each.creative_id));
  const creative_assignments = [
    ...kept,
    ...inline.filter((each) => !keptIds.has(each.creative_id)),
  ];
  return {
    ...line,
    package: { ...line.package, creative_assignments: unlessEmpty(creative_assignments) },
    inlineIds: creatives ? inlineIds : line.inlineIds?.filter((id) => keptIds.has(id)),
  };
}

function assignmentOf({
  creative_id,
  weight,
  placement_refs,
  placement_ids,
}: CreativeAsset): CreativeAssignment {
  return {
    creative_id,
    ...(weight !== undefined && { weight }),
    ...(placement_refs && { placement_refs }),
    ...(placement_ids && { placement_ids }),
  };
}

export function checkAssignment(assignment: CreativeAssignment, line: Line, path: string): void {
  const { placement_refs, placement_ids = [] } = assignment;
  const known = new Set(line.placementIds);
  const wanted = placement_refs?.map((each) => each.placement_id) ?? placement_ids;
  if (wanted.every((id) => known.has(id))) return;
  const field = placement_refs ? 'placement_refs' : 'placement_ids';
  refuse('INVALID_REQUEST', 'The product has no such targetable placement.', path + field);
}

export function checkCreativeDeadline(buy: MediaBuy, rules: Rules, field?: string): void {
  const deadline = rules.creativeDeadline(buy);
  if (deadline > now()) return;
  refuse('CREATIVE_DEADLINE_EXCEEDED', `Creatives were due by ${deadline}.`, field);
}
