import type { AdcpContext } from 'adcp-codegen/runtime';
import { refuse, refuseMoreThan } from '../base/errors.js';
import { bytesOf } from '../base/limits.js';
import { checkIntent } from '../governance/intent.js';
import { isOffered, plainDestination, seatOf } from '../signals/destinations.js';
import { holderOf, offeredSignals, signalsOf } from '../signals/offer.js';
import {
  feeOf,
  planActivation,
  planDeactivation,
  priceOf,
  type Purchase,
} from '../signals/plan.js';
import { confirmHolder, requireCredit } from '../signals/standing.js';
import { activationsOf, type Holder, lockActivations, saveActivation } from '../signals/store.js';
import { deploymentsAt } from '../signals/views.js';
import { activateSignal, type ActivateSignalRequest, type Destination } from '../spec/index.js';

const MAX_DESTINATIONS = 20;
const MAX_DESTINATION_BYTES = 1024;

export default activateSignal.implement(async (request, context) => {
  const destinations = destinationsOf(request);
  const holder = await holderOf(context);
  // A deactivation needs nothing: not an open account, nor a signal that is still on sale.
  const purchase =
    request.action === 'deactivate' ? undefined : await admit(request, holder, context);

  return context.commit(async (db) => {
    await lockActivations(db, holder.buyer);
    if (purchase) await confirmHolder(context, holder);
    const held = await activationsOf(db, holder, [request.signal_agent_segment_id]);
    if (!purchase && held.length === 0) await findSignal(request, holder, context);
    const { changed, members } = purchase
      ? planActivation(purchase, destinations, held)
      : await planDeactivation(context, destinations, held);
    if (purchase && changed.length > 0) await requireCredit(context, purchase);

    const submitted = changed.some((each) => !each.isSettled)
      ? context.submit({ message: 'Waiting for the destinations to confirm.' })
      : undefined;
    const task = submitted && { id: submitted.task_id, members: members.map(({ id }) => id) };
    for (const activation of changed) await saveActivation(context, { ...activation, task });
    if (submitted) return submitted;
    return {
      deployments: deploymentsAt(destinations, members),
      sandbox: holder.isSimulated || undefined,
    };
  });
});

function destinationsOf({ destinations }: ActivateSignalRequest): Destination[] {
  refuseMoreThan(MAX_DESTINATIONS, destinations.length, 'destinations');
  const plain = destinations.map(plainDestination);
  const large = plain.findIndex((each) => bytesOf(each) > MAX_DESTINATION_BYTES);
  if (large >= 0) refuse('INVALID_REQUEST', 'Its names are too long.', `destinations[${large}]`);
  return [...new Map(plain.map((each) => [seatOf(each), each])).values()];
}

async function findSignal(
  request: ActivateSignalRequest,
  { account }: Holder,
  context: AdcpContext,
) {
  const offered = await offeredSignals(context, account);
  return (
    offered.find((each) => each.signal_agent_segment_id === request.signal_agent_segment_id) ??
    refuse('REFERENCE_NOT_FOUND', 'There is no such signal.', 'signal_agent_segment_id')
  );
}

/** With no account for the staff to approve, they must have vouched for the buyer itself. */
async function requireVouching({ buyers, caller }: AdcpContext): Promise<void> {
  await buyers.refresh();
  if (buyers.isVouchedFor(caller.id)) return;
  const message = 'Name an account, with your brand and operator, for our staff to approve.';
  refuse('ACCOUNT_SETUP_REQUIRED', message, 'account', { setup: { message } });
}

/** All that an activation must pass before it is stored. */
async function admit(
  request: ActivateSignalRequest,
  holder: Holder,
  context: AdcpContext,
): Promise<Purchase> {
  const { account } = holder;
  const signal = await findSignal(request, holder, context);
  if (account) {
    context.services.rules.checkAccountStatus(account, 'create_media_buy');
    const fee = feeOf(signal, request.pricing_option_id);
    await checkIntent(context, account, signal.signal_agent_segment_id, fee);
  } else if (!holder.isSimulated) await requireVouching(context);
  const { catalogue } = signalsOf(context.services);
  const foreign = request.destinations.findIndex((each) => !isOffered(each, catalogue));
  if (foreign >= 0) {
    const message = 'This agent does not deliver there. get_signals lists where it does.';
    refuse('UNSUPPORTED_FEATURE', message, `destinations[${foreign}]`);
  }
  return { signal, holder, price: priceOf(signal, request.pricing_option_id) };
}
