import { paginate } from 'adcp-codegen/runtime';
import { refuseMoreThan } from '../base/errors.js';
import { limits } from '../base/limits.js';
import type { Activation, Signal, SignalCatalogue } from '../model/signals.js';
import { hostOf, isOffered } from '../signals/destinations.js';
import { holderOf, offeredSignals, signalsOf } from '../signals/offer.js';
import { searchSignals, withFields } from '../signals/search.js';
import { activationsOf } from '../signals/store.js';
import { deploymentOf, deploymentsAt } from '../signals/views.js';
import { type Deployment, type Destination, getSignals } from '../spec/index.js';

const MAX_DESTINATIONS = 20;

export default getSignals.implement(async (request, context) => {
  refuseMoreThan(MAX_DESTINATIONS, request.destinations?.length ?? 0, 'destinations');
  for (const field of ['signal_refs', 'signal_ids'] as const) {
    refuseMoreThan(limits.maxFilterValues, request[field]?.length ?? 0, field);
  }
  const { catalogue, rules } = signalsOf(context.services);
  const holder = await holderOf(context, { isRead: true });
  const offered = await offeredSignals(context, holder.account);
  const sendable = context.release === '3.0' ? offered.filter(fitsRelease30) : offered;
  const found = await searchSignals(request, sendable, catalogue, rules);

  const max_results = request.pagination?.max_results ?? request.max_results;
  const { items, pagination } = paginate({ ...request.pagination, max_results }, found);
  const ids = items.map((signal) => signal.signal_agent_segment_id);
  const held = (await activationsOf(context.db, holder, ids)).filter(
    (each) => each.isActive || each.live,
  );
  const signals = items.map((signal) => {
    const own = held.filter((each) => each.signalId === signal.signal_agent_segment_id);
    const deployments = deploymentsFor(own, request.destinations, catalogue);
    return withFields({ ...signal, deployments }, request.fields);
  });
  const isPublic = offered === catalogue.signals && held.length === 0;
  return {
    signals,
    pagination,
    cache_scope: isPublic ? 'public' : 'account',
    sandbox: holder.isSimulated || undefined,
  };
});

/** AdCP 3.0 requires these of every signal. */
function fitsRelease30({ data_provider, coverage_percentage, pricing_options }: Signal): boolean {
  return ![data_provider, coverage_percentage, pricing_options].includes(undefined);
}

/** The buyer's own activations, and then the destinations where it has none yet. */
function deploymentsFor(
  own: Activation[],
  asked: Destination[] | undefined,
  catalogue: SignalCatalogue,
): Deployment[] {
  const covers = (wanted: Destination, { destination }: Activation) =>
    hostOf(wanted) === hostOf(destination) &&
    [undefined, destination.account].includes(wanted.account);
  const shown = own.filter((each) => asked?.some((wanted) => covers(wanted, each)) ?? true);
  const open = (asked ?? catalogue.destinations ?? []).filter(
    (wanted) => isOffered(wanted, catalogue) && !shown.some((each) => covers(wanted, each)),
  );
  return [...shown.map(deploymentOf), ...deploymentsAt(open, [])];
}
