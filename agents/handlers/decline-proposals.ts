import { declineProposals } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import { findProposal, lockProposals, saveProposal } from '../proposals/store.js';

export default declineProposals.implement(async ({ declines, opportunity }, context) => {
  if (new Set(declines.map((each) => each.proposal_id)).size < declines.length) {
    refuse('INVALID_REQUEST', 'Name each proposal once.', 'declines');
  }

  return context.commit(async () => {
    await lockProposals(context);
    const results = [];
    for (const { proposal_id, reason, detail } of declines) {
      const stored = await findProposal(context, proposal_id);
      if (!stored || stored.state === 'accepted') {
        results.push({
          proposal_id,
          outcome: 'unable' as const,
          reason: stored ? 'It is already accepted.' : 'There is no such proposal.',
        });
        continue;
      }
      const { proposal } = stored;
      if (opportunity && opportunity.opportunity_id !== proposal.opportunityId) {
        refuse(
          'INVALID_REQUEST',
          `${proposal_id} is not of this opportunity.`,
          'opportunity.opportunity_id',
        );
      }
      // The first reason stands.
      if (!proposal.decline)
        await saveProposal(context, { ...proposal, decline: { reason, detail } });
      results.push({ proposal_id, outcome: 'declined' as const });
    }
    return { results };
  });
});
