import type { Account, AdcpContext, Services } from 'adcp-codegen/runtime';
import { refuse, SettingError } from '../base/errors.js';
import type { Signal, SignalServices } from '../model/signals.js';
import type { Holder } from './store.js';

export function signalsOf({ signals }: Pick<Services, 'signals'>): SignalServices {
  if (signals) return signals;
  throw new SettingError("The agent's definition has no `signals`.");
}

export function holderFor({ caller, services }: AdcpContext, account: Account | undefined): Holder {
  const isSimulated = account?.sandbox === true || !signalsOf(services).destinations;
  return { buyer: caller.id, account, isSimulated };
}

/**
 * The spec lets a buyer leave the account out. It then means the buyer's only one, so that leaving
 * it out escapes neither a suspension nor a governance agent. A read does not insist.
 */
export async function holderOf(call: AdcpContext, { isRead = false } = {}): Promise<Holder> {
  if (call.account) return holderFor(call, call.account);
  const rows = await call.db
    .selectFrom('accounts')
    .select('id')
    .where((row) => row.and({ caller_id: call.caller.id, sandbox: 0 }))
    // A buyer whose account waits is told to search without it.
    .$if(isRead, (query) => query.where('status', '<>', 'pending_approval'))
    .limit(2)
    .execute();
  if (rows.length > 1 && !isRead) {
    refuse('ACCOUNT_AMBIGUOUS', 'You have several accounts. Name one.', 'account');
  }
  const only = rows.length === 1 ? { account_id: rows[0]!.id } : undefined;
  return holderFor(call, only && (await call.services.rules.resolveAccount(only, call)));
}

/** The signals that this buyer may see and use, at its prices. */
export async function offeredSignals(
  call: AdcpContext,
  account: Account | undefined,
): Promise<Signal[]> {
  const { rules, catalogue } = signalsOf(call.services);
  return rules.priceSignals(catalogue.signals, { db: call.db, caller: call.caller, account });
}
