// Proposals that a seller on AdCP 3.2 stored can still be taken up.
import assert from 'node:assert/strict';
import { account, keyed, type Message, type Seller } from './buyer.js';

export interface Proposals {
  draft: Message;
  committed: Message;
  /** The buy that was made of a third one. */
  accepted: Message;
}

async function finalize({ call }: Seller, { proposal_id }: Message): Promise<Message> {
  const refinements = [{ proposal_id, action: 'finalize' }];
  const { results } = await call('refine_proposals', keyed({ refinements }));
  const [result] = results as { proposal?: Message }[];
  return result?.proposal ?? assert.fail(JSON.stringify(result));
}

function accept({ call }: Seller, { proposal_id, terms_digest }: Message): Promise<Message> {
  return call(
    'accept_proposal',
    keyed({ account, proposal_id, proposal_terms_digest: terms_digest }),
  );
}

export async function makeProposals(seller: Seller): Promise<Proposals> {
  const draft = async () => {
    const criteria = { product_ids: ['run_of_site_display'] };
    const request = keyed({ account, brief: 'Spend USD 4,000.', criteria });
    return ((await seller.call('request_proposals', request))['proposals'] as Message[])[0]!;
  };
  return {
    draft: await draft(),
    committed: await finalize(seller, await draft()),
    accepted: await accept(seller, await finalize(seller, await draft())),
  };
}

export async function assertProposalsKept(seller: Seller, kept: Proposals): Promise<void> {
  for (const proposal of [kept.committed, await finalize(seller, kept.draft)]) {
    assert.ok((await accept(seller, proposal))['media_buy_id']);
  }
  const { media_buy_id, revision } = kept.accepted;
  const control = (fields: Message) =>
    seller.call('control_media_buy', keyed({ account, media_buy_id, revision, ...fields }));
  const total_budget = { amount: 9000, currency: 'USD' };
  await assert.rejects(control({ total_budget }), /REQUOTE_REQUIRED/);
  await control({ paused: true });
}
