import { isRecord } from 'adcp-codegen/runtime/internal';
import type { Targeting } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import type { Line } from '../model/buy.js';
import type { TargetingTerms } from '../model/proposal.js';
import type { Supported } from '../model/services.js';
import { resolveAges } from './ages.js';
import { checkOverlay } from './overlay.js';
import { covers, type Reach } from './support.js';

const APPLE_PLATFORMS = ['ios', 'macos'];

export function checkTargeting(line: Line, supported: Supported, path: string): void {
  const { targeting_overlay: overlay = {}, creative_assignments = [] } = line.package;
  checkProductTargeting(overlay, line.targeting ?? {}, supported, path);

  if (overlay.placement_selection?.mode !== 'selected') return;
  const bought = new Set(
    overlay.placement_selection.placement_refs.map((each) => each.placement_id),
  );
  const routed = creative_assignments.flatMap(
    (each) => each.placement_refs?.map((ref) => ref.placement_id) ?? each.placement_ids ?? [],
  );
  if (!routed.every((id) => bought.has(id))) {
    refuse(
      'INVALID_REQUEST',
      'A creative is routed to a placement that is not selected.',
      `${path}creative_assignments`,
    );
  }
}

/** A product's own `overlay_support` takes the place of what the seller supports in general. */
export function checkProductTargeting(
  sent: Targeting,
  terms: Reach,
  supported: Supported,
  path: string,
): void {
  const field = `${path}targeting_overlay`;
  const overlay = withoutInherent(sent, terms);
  const support: Record<string, unknown> | undefined = terms.overlay_support && {
    ...terms.overlay_support,
  };
  const targeting = support ? (Object.keys(support) as (keyof Targeting)[]) : supported.targeting;
  checkOverlay(overlay, { ...supported, targeting }, field, terms.countries);
  checkPlacements(overlay, terms, `${field}.placement_selection`);

  for (const [key, value] of Object.entries(overlay)) {
    const limits = support?.[key];
    if (isRecord(limits) && !isWithin(key, value, limits)) {
      refuse(
        'UNSUPPORTED_FEATURE',
        `The product takes this only within ${JSON.stringify(limits)}.`,
        `${field}.${key}`,
      );
    }
  }
  if (overlay.demographics && !resolveAges(overlay.demographics, terms)) {
    refuse(
      'UNSUPPORTED_FEATURE',
      'The product cannot reach exactly these ages.',
      `${field}.demographics`,
    );
  }
  const isSafariOnly = overlay.browser?.every((each) => each === 'safari');
  if (isSafariOnly && overlay.device_platform?.every((each) => !APPLE_PLATFORMS.includes(each))) {
    refuse('UNSUPPORTED_FEATURE', 'Safari runs on none of these platforms.', `${field}.browser`);
  }
}

/** Leaves out a selection of placements that only restates what the product always includes. */
export function withoutInherent(
  overlay: Targeting,
  { placements = [] }: TargetingTerms,
): Targeting {
  const { placement_selection: selection, ...rest } = overlay;
  if (selection?.mode !== 'selected') return rest;
  const refs = selection.placement_refs;
  const isInherent =
    refs.length === placements.length &&
    placements.every(
      (each) => each.mode === 'included' && refs.some((ref) => isSamePlacement(ref, each)),
    );
  return isInherent ? rest : overlay;
}

function checkPlacements(
  { placement_selection: selection }: Targeting,
  { placements = [] }: TargetingTerms,
  field: string,
): void {
  if (selection?.mode !== 'selected') return;
  const index = selection.placement_refs.findIndex(
    (ref) => !placements.some((each) => isSamePlacement(ref, each)),
  );
  if (index >= 0)
    refuse(
      'INVALID_REQUEST',
      'The product has no such placement.',
      `${field}.placement_refs[${index}]`,
    );
}

type PlacementKey = { publisher_domain?: string; placement_id: string };

function isSamePlacement(ref: PlacementKey, placement: PlacementKey): boolean {
  return (
    ref.placement_id === placement.placement_id &&
    (placement.publisher_domain ?? ref.publisher_domain) === ref.publisher_domain
  );
}

function isWithin(key: string, value: unknown, limits: Record<string, unknown>): boolean {
  const list = isRecord(value) ? value.placement_refs : value;
  if (!Array.isArray(list)) return true;
  const count = list.flatMap((each: unknown) => (isRecord(each) ? (each.values ?? 0) : 0)).length;
  const { max_values_per_package: most } = limits;
  return (
    (typeof most !== 'number' || count <= most) &&
    list.every((each: unknown) => covers(limits, requirementOf(key, each)))
  );
}

/** What one value of a targeting list needs, in the words of `overlay_support`. */
function requirementOf(key: string, value: unknown): object {
  if (key.startsWith('browser')) return { families: [value] };
  if (key.startsWith('geo_regions'))
    return { countries: { [String(value).slice(0, 2)]: { values: [value] } } };
  if (!isRecord(value)) return {};
  if (key.startsWith('geo_metros')) return { systems: [value.system] };
  if (key.startsWith('geo_places'))
    return {
      systems: {
        [String(value.system)]: { countries: { [String(value.country)]: [value.place_type] } },
      },
    };
  if (key.includes('keyword')) return { supported_match_types: [value.match_type] };
  const shape =
    key === 'geo_proximity' && ['radius', 'travel_time', 'geometry'].find((each) => each in value);
  return shape ? { [shape]: true } : {};
}
