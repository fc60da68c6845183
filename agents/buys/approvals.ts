import { type Account, AdcpError, type TaskKey } from 'adcp-codegen/runtime';
import { findTool } from '../spec/index.js';
import { withVouching } from '../accounts/admission.js';
import { confirmAccount } from '../accounts/resolve.js';
import { findAccount } from '../accounts/store.js';
import { refusalOf, refuse } from '../base/errors.js';
import { digest } from '../base/ids.js';
import { now } from '../base/time.js';
import { declineNewer } from '../db/format.js';
import { lock } from '../db/lock.js';
import { checkRoom } from '../ledger/enter.js';
import { flightOf, type MediaBuy } from '../model/buy.js';
import type { Offer } from '../model/catalogue.js';
import { productIdOf } from '../model/ledger.js';
import type { Seller } from '../model/services.js';
import { asApprovedNow } from './approved-change.js';
import { clearOrder } from './clearance.js';
import { salesIn } from './judge.js';
import { isSameRate, offerTo, priceToday, productToday } from './prices.js';
import { completeTask } from './replies.js';
import { bookBuy, saveBuy } from './save.js';
import { type Approval, closeApproval, findApproval, takeApproval } from './waiting.js';

export { type Approval, expiryJob, findApproval, listApprovals } from './waiting.js';

/** An order or change, and what its approver should know. */
export interface ApprovalReview extends Approval {
  warnings: string[];
  /** Stands for all of this. Give it to `approve`, which then refuses if any of it has changed. */
  token: string;
}

export async function reviewApproval(seller: Seller, taskId: string): Promise<ApprovalReview> {
  const approval = orMissing(await findApproval(seller.db, taskId), taskId);
  const offer = await offerTo(await accountOf(approval.buy, seller), seller);
  const { before } = approval;
  const refusal = await refusalOf(async () => {
    checkApprovable(seller, approval, offer);
    await checkRoom(seller, {
      buy: await asApprovedNow(seller, approval),
      before,
      replaces: taskId,
    });
  });
  const warnings = [...(refusal ? [refusal] : []), ...priceWarnings(approval, offer)];
  return { ...approval, warnings, token: tokenOf(approval, offer) };
}

/** Books the order or makes the change, and completes the buyer's task: both or neither. */
export async function approve(seller: Seller, taskId: string, token?: string): Promise<MediaBuy> {
  // It may have waited for days, so what was cleared then is asked again.
  const approval = orMissing(await findApproval(seller.db, taskId), taskId);
  const { buy: asked, before } = approval;
  const account = await accountOf(asked, seller);
  await confirmAccount(seller, account);
  const offer = await offerTo(account, seller);
  checkApprovable(seller, approval, offer);
  if (token !== undefined && token !== tokenOf(approval, offer))
    refuse('CONFLICT', 'A price has changed since this was shown. Look at it again.');
  await clearOrder({ buy: asked, before, replaces: taskId }, account, seller);

  return seller.transaction(async (db) => {
    await lock(db, asked.scope);
    orMissing(await takeApproval(seller, taskId), taskId);
    await confirmAccount(seller, account);
    const approvedBy = seller.staff ?? 'seller';
    const save = { buyerId: asked.callerId, approvedBy, replaces: taskId };
    const buy = await asApprovedNow(seller, approval);
    if (before) await saveBuy(seller, buy, { ...save, action: 'updated' });
    else await bookBuy(seller, buy, save);
    const key = { callerId: buy.callerId, taskId };
    await completeTask(seller, key, approval.tool, { ...approval, buy });
    return buy;
  });
}

export async function reject(seller: Seller, taskId: string, reason: string): Promise<void> {
  const error = new AdcpError('POLICY_VIOLATION', reason);
  orMissing(await closeApproval(seller, taskId, error, 'rejected'), taskId);
}

/** The buyer takes back what waits. Gives nothing if it has no such task, or that has ended. */
export async function withdraw(seller: Seller, key: TaskKey): Promise<Approval | undefined> {
  const approval = await findApproval(seller.db, key.taskId);
  if (approval?.buy.callerId !== key.callerId) return undefined;
  const error = new AdcpError('INVALID_STATE', 'The buyer withdrew it.');
  return closeApproval(seller, key.taskId, error, 'canceled');
}

function checkApprovable({ services }: Seller, approval: Approval, offer: Offer): void {
  const { buy, before, tool, expiresAt } = approval;
  declineNewer(buy);
  const { problem, products } = services.catalogue;
  if (problem && products.length === 0)
    refuse('INVALID_STATE', 'No price can be checked. Mend the catalogue file first.');
  const refuseWith = (reason: string) =>
    refuse('INVALID_STATE', `${reason} Reject the ${before ? 'change' : 'order'}.`);
  if (!findTool(tool))
    refuse('INVALID_STATE', `It was made with ${tool}. Use a build of the seller that has it.`);
  for (const { line } of salesIn(buy, before)) {
    if (flightOf(line, buy).end <= now()) refuseWith('A package ended while it waited.');
    if (!productToday(line, offer)) refuseWith(`${productIdOf(line)} is no longer on sale.`);
  }
  if (expiresAt && expiresAt <= now()) refuseWith(`Its place was held only until ${expiresAt}.`);
}

/** The price of the day on which it was ordered holds, if the approver lets it. */
function priceWarnings({ buy, before }: Approval, offer: Offer): string[] {
  return salesIn(buy, before).flatMap(({ line }) => {
    const today = priceToday(line, offer);
    if (!productToday(line, offer) || isSameRate(line.pricing, today)) return [];
    const [ordered, current] = [line.pricing, today].map((price) =>
      price ? `${price.fixed_price ?? 'auction'} ${price.currency}` : 'gone',
    );
    return `${productIdOf(line)} was ordered at ${ordered}, and that price is now ${current}.`;
  });
}

function tokenOf(approval: Approval, offer: Offer): string {
  return digest(approval.taskId, priceWarnings(approval, offer));
}

export async function accountOf(buy: MediaBuy, seller: Seller): Promise<Account> {
  return withVouching(seller, (await findAccount(seller.db, buy.callerId, { id: buy.accountId }))!);
}

function orMissing(approval: Approval | undefined, taskId: string): Approval {
  return approval ?? refuse('REFERENCE_NOT_FOUND', `No buy is waiting under task ${taskId}.`);
}
