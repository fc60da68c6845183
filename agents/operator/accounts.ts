import { startingStatus } from '../accounts/admission.js';
import { ACCOUNT_TRANSITIONS } from '../accounts/status.js';
import { lockAccounts, readAccount, saveAccount } from '../accounts/store.js';
import { TERMS } from '../accounts/terms.js';
import { refuse } from '../base/errors.js';
import type { Account } from '../model/account.js';
import type { Seller } from '../model/services.js';
import { bringSignalsInLine } from '../signals/standing.js';
import type { AccountStatus } from '../spec/index.js';
import type { Commands } from '../staff/command.js';
import { bringBuysInLine, setAccountStatus } from './account-status.js';
import { ownerOf } from './interventions.js';
import { counted } from './words.js';

export const accountCommands: Commands = {
  account: {
    takes: 'ACCOUNT_ID STATUS [REASON...]',
    does: "activate, reject, suspend or close an account; the brand's others follow a suspension",
    isAction: true,
    run: (seller, [id = '', word = '', ...reason]) =>
      withAccount(seller, id, async (account) => {
        const next = nextStatus(account, word);
        const { status, accounts, buys } = await setAccountStatus(
          seller,
          account,
          next,
          reason.join(' '),
        );
        const sentences = [
          `The account for ${account.brand.domain} ${status === 'payment_required' ? 'must pay first' : `is ${status}`}.`,
          status !== next && 'That is because another account of its brand is.',
          accounts > 1 && `${counted(accounts - 1, 'other account')} of its brand followed.`,
          buys > 0 && `${status === 'active' ? 'Resumed' : 'Paused'} ${counted(buys, 'buy')}.`,
        ];
        return sentences.filter(Boolean).join(' ');
      }),
  },
  terms: {
    takes: 'ACCOUNT_ID TERMS',
    does: 'grant an account payment terms, such as net_60',
    isAction: true,
    run: (seller, [id = '', word]) =>
      withAccount(seller, id, async ({ requestedTerms: _replaced, ...account }) => {
        const paymentTerms =
          TERMS.find((each) => each === word) ??
          refuse('INVALID_REQUEST', `The terms can be: ${TERMS.join(', ')}.`);
        await saveAccount(seller.db, { ...account, paymentTerms, grantedTerms: paymentTerms });
        return `Account ${id} has ${paymentTerms}.`;
      }),
  },
};

function nextStatus({ status }: Account, word: string): AccountStatus {
  const allowed = ACCOUNT_TRANSITIONS[status];
  const message = `The account is ${status}, and can become: ${allowed.join(', ') || 'nothing else'}.`;
  return [status, ...allowed].find((each) => each === word) ?? refuse('INVALID_STATE', message);
}

async function withAccount(
  seller: Seller,
  id: string,
  work: (account: Account) => Promise<string>,
): Promise<string> {
  const callerId = await ownerOf(seller, 'accounts', id);
  return seller.transaction(async (db) => {
    await lockAccounts(db, callerId);
    return work((await readAccount(db, callerId, { id }))!);
  });
}

/** Changes a buyer's record, and then each of its accounts. Sums what `visit` returns. */
function changeBuyer(
  seller: Seller,
  name: string,
  change: () => Promise<void>,
  visit = async (_account: Account) => 0,
): Promise<number> {
  return seller.transaction(async (db) => {
    await lockAccounts(db, name);
    const rows = await db
      .selectFrom('accounts')
      .select('body')
      .where('caller_id', '=', name)
      .execute();
    // One that your `authenticate` or a signature names has no record until now.
    if (rows.length > 0) await seller.buyers.add(name);
    await change();
    let sum = 0;
    for (const { body } of rows) sum += await visit(JSON.parse(body) as Account);
    return sum;
  });
}

/** Returns how many buys were paused or resumed. */
export function setBuyerStatus(seller: Seller, name: string, verb: 'suspend' | 'activate') {
  const change = () => seller.buyers[verb](name).then(() => bringSignalsInLine(seller, name));
  return changeBuyer(seller, name, change, (account) => bringBuysInLine(seller, account));
}

export function revokeBuyer(seller: Seller, name: string): Promise<unknown> {
  return changeBuyer(seller, name, () => seller.buyers.revoke(name));
}

/** Returns how many accounts were waiting for only this, and no longer wait. */
export function allowOperator(seller: Seller, name: string, operator: string): Promise<number> {
  const visit = async (stored: Account) => {
    if (operator !== '*' && operator.toLowerCase() !== stored.operator) return 0;
    const account = { ...stored, operatorVerified: true };
    await saveAccount(seller.db, account);
    if (account.status !== 'pending_approval' || account.requestedTerms) return 0;
    if ((await startingStatus(seller, { ...account, status: 'active' })) !== 'active') return 0;
    return (await setAccountStatus(seller, account, 'active')).accounts;
  };
  return changeBuyer(seller, name, () => seller.buyers.allow(name, operator), visit);
}
