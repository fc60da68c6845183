import type { Signal, SignalCatalogue, SignalDecisions } from '../model/signals.js';
import {
  getSignals,
  type GetSignalsRequest,
  type SignalFilters,
  type VendorPricingOption,
} from '../spec/index.js';
import { nameOf } from './catalogue.js';
import { isOffered } from './destinations.js';

const ALWAYS_SENT = [
  'signal_ref',
  'signal_id',
  'signal_agent_segment_id',
  'name',
  'description',
  'signal_type',
  'deployments',
] satisfies (keyof Signal)[];

/** The signals that a request names come first, and then those that fit its description. */
export async function searchSignals(
  request: GetSignalsRequest,
  offered: Signal[],
  catalogue: SignalCatalogue,
  rules: SignalDecisions,
): Promise<Signal[]> {
  const { signal_spec: description, signal_refs, signal_ids, destinations, countries } = request;
  if (destinations?.some((each) => isOffered(each, catalogue)) === false) return [];
  const wantedCountries = new Set(countries);
  const fitting = offered
    .filter(
      (signal) =>
        !countries || (signal.countries?.some((each) => wantedCountries.has(each)) ?? true),
    )
    .flatMap(filterBy(request.filters));
  if (request.discovery_mode === 'wholesale') return fitting;

  const names = new Set([...(signal_refs ?? []), ...(signal_ids ?? [])].map(nameOf));
  const isNamed = ({ signal_ref, signal_id }: Signal) =>
    names.size > 0 && names.has(nameOf((signal_ref ?? signal_id)!));
  const others = fitting.filter((signal) => !isNamed(signal));
  const ranked = description === undefined ? [] : await rules.rankSignals(others, description);
  return [...fitting.filter(isNamed), ...ranked];
}

/** Keeps a signal that passes, with the prices that do. */
function filterBy(filters: SignalFilters = {}): (signal: Signal) => Signal | [] {
  const { max_cpm = Infinity, max_percent = Infinity, min_coverage_percentage = 0 } = filters;
  const types = filters.catalog_types && new Set(filters.catalog_types);
  const providers = filters.data_providers && new Set(filters.data_providers.map(lowerCase));
  const isAffordable = (price: VendorPricingOption) =>
    (price.model !== 'cpm' || price.cpm <= max_cpm) &&
    (price.model !== 'percent_of_media' || price.percent <= max_percent);

  return (signal) => {
    const prices = signal.pricing_options?.filter(isAffordable);
    const sources = [signal.data_provider, signal.signal_ref?.data_provider_domain];
    const passes =
      types?.has(signal.signal_type) !== false &&
      (!providers || sources.some((each) => each && providers.has(lowerCase(each)))) &&
      (signal.coverage_percentage ?? 0) >= min_coverage_percentage &&
      prices?.length !== 0;
    if (!passes) return [];
    return prices?.length === signal.pricing_options?.length
      ? signal
      : { ...signal, pricing_options: prices };
  };
}

/** Leaves out the fields that were not asked for, where the rest is still a valid signal. */
export function withFields(signal: Signal, fields: readonly string[] | undefined): Signal {
  if (!fields) return signal;
  const kept = new Set([...ALWAYS_SENT, ...fields]);
  const part = Object.fromEntries(Object.entries(signal).filter(([key]) => kept.has(key)));
  const reply = { status: 'completed', cache_scope: 'public', signals: [part] };
  return getSignals.response.validate(reply).length === 0 ? (part as unknown as Signal) : signal;
}

function lowerCase(text: string): string {
  return text.toLowerCase();
}
