import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'product_id', 'name', 'description', 'publisher_properties', 'channels', 'video_placement_types',
  'audio_distribution_types', 'sponsored_placement_types', 'social_placement_surfaces',
  'format_options', 'placements', 'delivery_type', 'exclusivity', 'pricing_options', 'forecast',
  'reporting_capabilities', 'measurement_terms', 'performance_standards', 'catalog_types',
  'signal_targeting_allowed', 'signal_targeting_rules', 'demographic_targeting',
  'audience_evidence', 'audience_evidence_selections', 'max_optimization_goals', 'catalog_match',
  'brief_relevance', 'expires_at', 'allowed_actions',
]);

export function checkProductFields(value: unknown, report?: v.Report): boolean {
  return v.array(value, report) &&
    v.items(value, matchProductFieldsItems, report) &&
    v.minItems(value, 1, report) &&
    v.uniqueItems(value, report);
}

function matchProductFieldsItems(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
