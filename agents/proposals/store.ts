import type { AdcpContext } from 'adcp-codegen/runtime';
import { refuse } from '../base/errors.js';
import { limits } from '../base/limits.js';
import { now } from '../base/time.js';
import { declineNewer, type Formatted, stampFormat } from '../db/format.js';
import { release } from '../db/ledger-rows.js';
import { lock } from '../db/lock.js';
import { storableId } from '../db/tables.js';
import { dropExpiredProposals } from '../ledger/store.js';
import type { AcceptedProposal, Proposal } from '../model/proposal.js';

type Owner = Pick<AdcpContext, 'db' | 'caller'>;

/** The buy keeps an accepted proposal, so its row only leads there. */
export type StoredProposal =
  | { state: 'draft' | 'committed' | 'declined'; proposal: Proposal }
  | { state: 'accepted'; mediaBuyId: string };

/** Take this before reading a proposal in order to change it, and after any lock on a scope. */
export function lockProposals({ db, caller }: Owner): Promise<void> {
  return lock(db, `proposals:${caller.id}`);
}

function rowsOf({ db, caller }: Owner) {
  return db.selectFrom('proposals').where('caller_id', '=', caller.id);
}

/** Another caller's proposal looks the same as a missing one. */
export async function findProposal(owner: Owner, id: string): Promise<StoredProposal | undefined> {
  const row = await rowsOf(owner)
    .select('body')
    .where('id', '=', storableId(id))
    .executeTakeFirst();
  const stored = row && (JSON.parse(row.body) as StoredProposal & Formatted);
  if (stored) declineNewer(stored);
  return stored;
}

export async function getProposal(
  owner: Owner,
  id: string,
  field: string,
): Promise<StoredProposal> {
  return (
    (await findProposal(owner, id)) ??
    refuse('PROPOSAL_NOT_FOUND', 'There is no such proposal.', field)
  );
}

export async function saveProposal(owner: Owner, proposal: Proposal): Promise<void> {
  const { proposal_id, proposal_status, expires_at } = proposal.view;
  const state = proposal.decline ? 'declined' : proposal_status === 'draft' ? 'draft' : 'committed';
  if (proposal.decline) await release(owner.db, owner.caller.id, [proposal_id]);
  await write(owner, proposal_id, expires_at, { state, proposal });
}

/** Runs what may add proposals, under the lock and within the caller's limit. */
export function changeProposals<Result>(
  context: AdcpContext,
  change: () => Promise<Result>,
): Promise<Result> {
  return context.transaction(async () => {
    await lockProposals(context);
    const result = await change();
    await forgetOldest(context);
    return result;
  });
}

export function addProposals(context: AdcpContext, drafts: Proposal[]): Promise<void> {
  return changeProposals(context, async () => {
    for (const draft of drafts) await saveProposal(context, draft);
  });
}

export function markAccepted(
  owner: Owner,
  { proposal_id, media_buy_id }: Pick<AcceptedProposal, 'proposal_id' | 'media_buy_id'>,
): Promise<void> {
  return write(owner, proposal_id, now(), { state: 'accepted', mediaBuyId: media_buy_id });
}

async function write(
  { db, caller }: Owner,
  id: string,
  expires_at: string,
  stored: StoredProposal & Formatted,
): Promise<void> {
  stampFormat(stored);
  const changing = { state: stored.state, expires_at, body: JSON.stringify(stored) };
  await db
    .insertInto('proposals')
    .values({ caller_id: caller.id, id, created_at: now(), ...changing })
    .onConflict((conflict) => conflict.columns(['caller_id', 'id']).doUpdateSet(changing))
    .execute();
}

export async function countHolds(owner: Owner): Promise<number> {
  const holds = rowsOf(owner).where('state', '=', 'committed').where('expires_at', '>', now());
  return (
    await holds.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow()
  ).count;
}

/** Keeps a caller within its limit. A hold stays until it expires, and an accepted one for good. */
async function forgetOldest(owner: Owner): Promise<void> {
  await dropExpiredProposals(owner.db, owner.caller.id);
  const rows = await rowsOf(owner)
    .select('id')
    .where('state', 'in', ['draft', 'committed', 'declined'])
    .where((eb) => eb.or([eb('state', '<>', 'committed'), eb('expires_at', '<=', now())]))
    .orderBy('created_at', 'desc')
    .limit(limits.maxProposals)
    .offset(limits.maxProposals)
    .execute();
  if (rows.length === 0) return;
  const ids = rows.map((row) => row.id);
  await owner.db
    .deleteFrom('proposals')
    .where('caller_id', '=', owner.caller.id)
    .where('id', 'in', ids)
    .execute();
}
