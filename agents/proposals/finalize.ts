import type { AdcpContext } from 'adcp-codegen/runtime';
import { refusalOf, refuse } from '../base/errors.js';
import { limits } from '../base/limits.js';
import { now } from '../base/time.js';
import { checkAvailability } from '../buys/clearance.js';
import type { Proposal } from '../model/proposal.js';
import { expiryAfter, newProposalId, tryOut } from './quote.js';
import type { Source } from './source.js';
import { countHolds, findProposal, getProposal, saveProposal } from './store.js';

const HOLD_MS = 2 * 86_400_000;

export const fieldOf = (index: number) => `refinements[${index}].proposal_id`;

/** For each draft, why the seller cannot commit to it, if so. It asks the ad server, so it is slow. */
export async function holdRefusals(sources: Source[]): Promise<(string | undefined)[]> {
  const refusals = [];
  for (const [index, { proposal, desk }] of sources.entries()) {
    if (proposal?.view.proposal_status !== 'draft')
      refuse('INVALID_STATE', 'Only a draft can be finalized.', fieldOf(index));
    if (proposal.view.expires_at <= now())
      refuse('PROPOSAL_EXPIRED', 'The draft has expired. Revise it.', fieldOf(index));
    refusals.push(
      await refusalOf(async () => {
        const buy = await tryOut(proposal.commitment, desk);
        if (buy.status !== 'canceled') await checkAvailability(buy, desk.call, desk.call.signal);
      }),
    );
  }
  return refusals;
}

/** Commits to all of the drafts or to none. Call it under the lock on the caller's proposals. */
export async function finalize(
  sources: Source[],
  refusals: (string | undefined)[],
  context: AdcpContext,
) {
  const drafts: Proposal[] = [];
  for (const [index, { id }] of sources.entries())
    drafts.push(await unheldDraft(id, fieldOf(index), context));

  const isOverLimit = (await countHolds(context)) + drafts.length > limits.maxHolds;
  if (isOverLimit || refusals.some(Boolean)) {
    return sources.map(({ id }, index) => {
      const refusal = isOverLimit
        ? `A buyer has at most ${limits.maxHolds} committed proposals at a time.`
        : refusals[index];
      return {
        source_proposal_id: id,
        outcome: 'unable' as const,
        reason_code: refusal ? ('hold_unavailable' as const) : ('batch_aborted' as const),
        reason: refusal ?? 'Another proposal of this call could not be finalized.',
      };
    });
  }

  const results = [];
  for (const [index, draft] of drafts.entries()) {
    const { id: source_proposal_id, desk } = sources[index]!;
    const proposal = {
      ...draft.view,
      proposal_id: newProposalId(),
      parent_proposal_id: source_proposal_id,
      proposal_status: 'committed' as const,
      expires_at: expiryAfter(HOLD_MS, draft.commitment, desk.offer),
    } as Proposal['view'] & { proposal_status: 'committed'; parent_proposal_id: string };
    await saveProposal(context, { ...draft, view: proposal, holdId: undefined });
    await saveProposal(context, { ...draft, holdId: proposal.proposal_id });
    results.push({ source_proposal_id, outcome: 'finalized' as const, proposal });
  }
  return results;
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
