import type { AdcpContext } from 'adcp-codegen/runtime';
import { DAY_MS } from '../base/calendar.js';
import { refusalOf, refuse } from '../base/errors.js';
import { limits } from '../base/limits.js';
import { now } from '../base/time.js';
import { checkAvailability } from '../buys/clearance.js';
import { GRACE_MS } from '../buys/due.js';
import { salesIn } from '../buys/judge.js';
import { floorOf, isSameRate } from '../buys/prices.js';
import { holdBuy } from '../buys/save.js';
import { settleStopped } from '../buys/spend.js';
import { capacityOf } from '../catalogue/inventory.js';
import { lockForAll } from '../ledger/enter.js';
import { flightOf, lengthOf, type MediaBuy } from '../model/buy.js';
import { productIdOf } from '../model/ledger.js';
import type { Proposal } from '../model/proposal.js';
import type { Seller } from '../model/services.js';
import { type Desk, expiryAfter, newProposalId, tryOut } from './quote.js';
import type { Source } from './source.js';
import { countHolds, findProposal, getProposal, saveProposal } from './store.js';

const HOLD_MS = 2 * DAY_MS;

export const fieldOf = (index: number) => `refinements[${index}].proposal_id`;

/** The buy that a draft would make, or why the seller cannot commit to it. */
type Trial = { buy: MediaBuy; refusal?: never } | { buy?: never; refusal: string };

/** Tries each draft at today's offer. It asks the ad server, so it is slow. */
export async function holdRefusals(sources: Source[]): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const [index, { proposal, desk }] of sources.entries()) {
    if (proposal?.view.proposal_status !== 'draft')
      refuse('INVALID_STATE', 'Only a draft can be finalized.', fieldOf(index));
    if (proposal.view.expires_at <= now())
      refuse('PROPOSAL_EXPIRED', 'The draft has expired. Revise it.', fieldOf(index));
    if (index === 0) await settleStopped(desk.call, desk.account.callerId);
    const refusal = await refusalOf(async () => {
      checkPricesHold(proposal, desk);
      const buy = await tryOut(proposal.commitment, desk);
      if (salesIn(buy, desk.buy).length > 0) {
        desk.call.services.rules.checkAccountStatus(desk.account, 'create_media_buy');
        await checkAvailability(buy, desk.account, desk.call, desk.call.signal);
      }
      trials.push({ buy });
    });
    if (refusal !== undefined) trials.push({ refusal });
  }
  return trials;
}

/** A draft binds the seller to nothing, so its prices count only while they are still the offer's. */
export function checkPricesHold(
  { commitment }: Proposal,
  { offer, call }: Pick<Desk, 'offer' | 'call'>,
): void {
  for (const { productId, pricing, listed = pricing } of commitment.prices) {
    const product = offer.findProduct(productId);
    const today = product && call.services.rules.findPricing(product, listed.pricing_option_id);
    if (today && isSameRate(listed, today) && floorOf(listed) === floorOf(today)) continue;
    const message = `The offer of ${productId} has changed since the draft. Revise it for today's.`;
    refuse('REQUOTE_REQUIRED', message);
  }
}

/**
 * Commits to all of the drafts or to none, and holds their inventory and credit. Call it under the
 * lock on the caller's proposals.
 */
export async function finalize(
  sources: Source[],
  trials: Trial[],
  context: AdcpContext,
  idFor: (draftId: string) => string = newProposalId,
) {
  const drafts: Proposal[] = [];
  for (const [index, { id }] of sources.entries())
    drafts.push(await unheldDraft(id, fieldOf(index), context));

  const isOverLimit = (await countHolds(context)) + drafts.length > limits.maxHolds;
  const overLimit = `A buyer has at most ${limits.maxHolds} committed proposals at a time.`;
  const refusals = trials.map(({ refusal }) => (isOverLimit ? overLimit : refusal));
  if (refusals.some(Boolean)) return unable(sources, refusals);

  const buys = trials.map(({ buy }) => buy!);
  const results: Awaited<ReturnType<typeof commit>>[] = [];
  const refusal = await refusalOf(() =>
    context.transaction(async () => {
      if (buys.length > 1) await lockForAll(context, context.caller.id, buys);
      for (const [index, draft] of drafts.entries())
        results.push(
          await commit(draft, idFor(draft.view.proposal_id), buys[index]!, sources[index]!.desk),
        );
    }),
  );
  return refusal === undefined ? results : unable(sources, refusals.with(results.length, refusal));
}

async function commit(
  draft: Proposal,
  id: string,
  buy: MediaBuy,
  { offer, call, buy: before }: Desk,
) {
  const source_proposal_id = draft.view.proposal_id;
  const proposal = {
    ...draft.view,
    proposal_id: id,
    parent_proposal_id: source_proposal_id,
    proposal_status: 'committed' as const,
    expires_at: expiryAfter(holdMs(buy, before, call), draft.commitment, offer),
  };
  const { expires_at: expiresAt } = proposal;
  if (salesIn(buy, before).length > 0)
    await holdBuy(call, { buy, before, holder: { kind: 'proposed', holder: id, expiresAt } });
  const heldFrom = before ? undefined : buy.flight.start;
  await saveProposal(call, { ...draft, holdId: id });
  await saveProposal(call, { ...draft, view: proposal, holdId: undefined, heldFrom });
  return { source_proposal_id, outcome: 'finalized' as const, proposal };
}

/** Once a package was to begin, it needs more of each day that is left than is held for it. */
function holdMs(buy: MediaBuy, before: MediaBuy | undefined, { services }: Seller): number {
  const starts = salesIn(buy, before).flatMap(({ line }) => {
    const capacity = capacityOf(services.catalogue, { product_id: productIdOf(line) });
    return capacity?.impressions_per_day === undefined ? [] : flightOf(line, buy).start;
  });
  const waits = starts.map((end) => Math.max(0, lengthOf({ start: now(), end })));
  return Math.min(HOLD_MS, Math.min(...waits) + GRACE_MS);
}

function unable(sources: Source[], refusals: (string | undefined)[]) {
  return sources.map(({ id }, index) => ({
    source_proposal_id: id,
    outcome: 'unable' as const,
    reason_code: refusals[index] ? ('hold_unavailable' as const) : ('batch_aborted' as const),
    reason: refusals[index] ?? 'Another proposal of this call could not be finalized.',
  }));
}

/** One draft makes one hold at a time, and one buy. */
async function unheldDraft(id: string, field: string, context: AdcpContext): Promise<Proposal> {
  const stored = await getProposal(context, id, field);
  if (stored.state !== 'draft') refuse('INVALID_STATE', `The proposal is ${stored.state}.`, field);
  const { holdId } = stored.proposal;
  const hold = holdId ? await findProposal(context, holdId) : undefined;
  if (
    hold?.state === 'accepted' ||
    (hold?.state === 'committed' && hold.proposal.view.expires_at > now())
  ) {
    refuse('INVALID_STATE', `The draft is already finalized as ${holdId}.`, field);
  }
  return stored.proposal;
}
