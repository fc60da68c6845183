import { type Guide, mergeGuides, type ToolGuide } from '../../runtime/advertise/guide.js';
import { patchesTargeting } from '../base/releases.js';
import { ANSWERED_FILTERS } from '../catalogue/filter.js';
import { slotsOfFormat, slotsOfOption, takesType } from '../catalogue/slots.js';
import type { Catalogue } from '../model/catalogue.js';
import type { FieldChanges } from '../model/field-lists.js';
import type { Supported } from '../model/services.js';
import { refusedPaths } from '../requests/fields.js';
import { spec } from '../spec/index.js';
import { descriptionsOf, examples, OPENING, STEPS } from './descriptions.js';
import { ASSET_TYPES, FIELD_GUIDES, WITH_PROPOSALS, WITHOUT_PROPOSALS } from './fields.js';

interface Definition {
  fields?: FieldChanges;
  guide?: Guide;
}

const release = () => spec.version.replace(/^(\d+\.\d+)\.\d+/, '$1');

/** What a seller tells models, derived from what it serves and takes. The user's own text wins. */
export function sellerGuide(seller: Definition, supported: Supported, catalogue: Catalogue) {
  let made: { products: unknown; guide: Guide } | undefined;
  return (served: readonly string[]): Guide => {
    if (made?.products === catalogue.products) return made.guide;
    const ours = mergeGuides(
      { tools: FIELD_GUIDES },
      { tools: fromFieldLists(seller) },
      { tools: { '*': fromOffer(supported, catalogue) } },
      { tools: served.includes('request_proposals') ? WITH_PROPOSALS : WITHOUT_PROPOSALS },
      textsFor(served, supported),
    );
    const tools = Object.entries(ours.tools ?? {}).filter(
      ([name]) => name === '*' || served.includes(name),
    );
    const guide = mergeGuides({ ...ours, tools: Object.fromEntries(tools) }, seller.guide);
    made = { products: catalogue.products, guide };
    return guide;
  };
}

function textsFor(served: readonly string[], { targeting, frequencyCaps: caps }: Supported): Guide {
  const steps = Object.entries(STEPS).filter(([tool]) => served.includes(tool));
  const { per, window } = examples.targeting.frequency_cap;
  const descriptions = descriptionsOf({
    mergesTargeting: patchesTargeting(release()),
    takesExample:
      Object.keys(examples.targeting).every((key) => targeting.some((each) => each === key)) &&
      (!caps ||
        (caps.per.some((each) => each === per) &&
          caps.windows.some((each) => each === window.unit))),
  });
  return {
    instructions: [OPENING, ...steps.map(([, text], index) => `${index + 1}. ${text}`)].join('\n'),
    tools: Object.fromEntries(
      Object.entries(descriptions).map(([name, description]) => [name, { description }]),
    ),
  };
}

function fromFieldLists(seller: Definition): Record<string, ToolGuide> {
  const entries = Object.entries(refusedPaths(seller)).map(([tool, { refused, ignored }]) => {
    const named = ignored.filter((path) => !/(^|\.)(ext|adcp_\w+)$/.test(path));
    const notes = Object.fromEntries(named.map((path) => [path, 'Has no effect.']));
    return [tool, { unsupported: refused, rare: ignored, notes }] as const;
  });
  return Object.fromEntries(entries);
}

function fromOffer(supported: Supported, { formats, products }: Catalogue): ToolGuide {
  const targeting = new Set([
    ...supported.targeting,
    ...products.flatMap((product) => Object.keys(product.overlay_support ?? {})),
  ]);
  const options = products.flatMap((product) => product.format_options ?? []);
  const slots = [...formats.map(slotsOfFormat), ...options.map(slotsOfOption)];
  // A format that does not list its assets may take any.
  const isTaken = (type: string) =>
    slots.length === 0 || slots.some((each) => each?.some((slot) => takesType(slot, type)) ?? true);
  const hasGoals = products.some((product) => product.metric_optimization);
  const { per, windows } = supported.frequencyCaps ?? {};
  return {
    only: {
      '*.targeting_overlay': [...targeting],
      '*.offer_filters': ANSWERED_FILTERS,
    },
    unsupported: [
      ...ASSET_TYPES.filter((type) => !isTaken(type)).map((type) => `*.assets.asset_type=${type}`),
      ...(hasGoals ? [] : ['*.optimization_goals']),
      ...(supported.dailyCaps ? [] : ['*.daily_budget_cap', 'budget_cap_timezone']),
    ],
    examples: {
      adcp_version: [release()],
      '*.creatives.format_kind': [...new Set(options.map((option) => option.format_kind))],
    },
    notes:
      per && windows
        ? {
            '*.frequency_cap.per': `Only ${per.join(', ')}.`,
            '*.frequency_cap.window': `Only in ${windows.join(', ')}.`,
          }
        : {},
  };
}
