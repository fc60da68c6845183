import { sql } from 'kysely';
import { refuse } from '../base/errors.js';
import { digitsOf, fromMinor, isPayable, moneyText, sumMoney } from '../base/money.js';
import { entryOf } from '../db/ledger-rows.js';
import { lock } from '../db/lock.js';
import { prepared } from '../db/prepared.js';
import type { LedgerEntry } from '../model/ledger.js';
import type { Seller } from '../model/services.js';
import type { Commands } from '../staff/command.js';
import { groupsOf } from './load.js';
import { countedRows, heldRows, type LedgerReader } from './store.js';

export interface Credit {
  currency: string;
  /** Absent if there is none. */
  limit?: number;
  /** All that is booked or held, with what stopped packages spent and their fees. */
  committed: number;
  paid: number;
  left?: number;
}

/** For each currency in which the buyer has a limit, a payment or a commitment. */
export async function creditOf(seller: LedgerReader, callerId: string): Promise<Credit[]> {
  const terms = await termsOf(seller, callerId);
  const used = await heldRows(seller, callerId)
    .select('currency')
    .union(owedRows(seller, callerId).select('currency').where('units', '<>', 0))
    .execute();
  const credits = [];
  for (const currency of new Set([...terms, ...used].map((row) => row.currency).sort())) {
    const { credit_limit, paid = 0 } = terms.find((row) => row.currency === currency) ?? {};
    const limit = credit_limit ?? undefined;
    const committed = await committedBy(seller, { callerId, currency });
    const left = limit === undefined ? undefined : sumMoney([limit, paid, -committed], currency);
    credits.push({ currency, limit, committed, paid, left });
  }
  return credits;
}

export async function hasCreditLimit(seller: LedgerReader, callerId: string): Promise<boolean> {
  return (await termsOf(seller, callerId)).some((row) => row.credit_limit !== null);
}

export function lockCredit({ db }: LedgerReader, callerId: string): Promise<void> {
  return lock(db, `credit:${callerId}`);
}

/**
 * Throws if one holder's entries, in place of those of `replaces`, would take a buyer that has a
 * limit past it. A buyer that is past it already may stay so, as long as it owes no more.
 */
export async function checkCredit(
  seller: LedgerReader,
  entries: LedgerEntry[],
  replaces: string[],
): Promise<void> {
  const { callerId, currency, mediaBuyId, kind } = entries[0]!;
  const terms = (await termsOf(seller, callerId)).filter((row) => row.credit_limit !== null);
  // The seller converts no money, so a limit in one currency leaves none in the others.
  const { credit_limit, paid = 0 } = terms.find((row) => row.currency === currency) ?? {};
  const most = sumMoney([credit_limit ?? 0, paid], currency);
  const owedBy = (some: LedgerEntry[]) =>
    sumMoney(
      some.map((entry) => entry.owed),
      currency,
    );
  const wanted = owedBy(entries);

  const own = [
    ...(await countedRows(seller)
      .selectAll()
      .where((eb) => eb.and({ caller_id: callerId, holder: mediaBuyId }))
      .execute()),
    ...(await heldRows(seller, callerId)
      .selectAll()
      .where('media_buy_id', '=', mediaBuyId)
      .execute()),
  ].map(entryOf);
  const ownBooked = owedBy(own.filter((entry) => entry.kind === 'booked'));

  // A hold is no right to more than the limit, which may have been lowered since.
  for (const isBookedOnly of kind === 'booked' ? [false, true] : [false]) {
    const sums = async (without: string[]) => {
      const selection = { callerId, currency, isBookedOnly, exceptBuy: mediaBuyId, without };
      const states = groupsOf(own, (entry) => entry.holder).filter(
        ([first]) =>
          !without.includes(first!.holder) && (!isBookedOnly || first!.kind === 'booked'),
      );
      return [
        sumMoney([await committedBy(seller, selection), -ownBooked], currency),
        Math.max(0, ...states.map(owedBy)),
      ] as const;
    };
    const [ofOthers, staying] = await sums(replaces);
    const after = sumMoney([ofOthers, Math.max(wanted, staying)], currency);
    if (after <= most) return;
    if (after <= sumMoney(await sums([]), currency)) continue;
    const available = Math.max(0, sumMoney([most, -ofOthers], currency));
    const message =
      credit_limit === undefined
        ? `You have credit only in ${terms.map((row) => row.currency).join(', ')}.`
        : `Your credit limit leaves ${moneyText(available, currency)} for this buy, which would come to ${moneyText(wanted, currency)}.`;
    refuse('BUDGET_EXCEEDED', message, undefined, { available_credit: available, currency });
  }
}

const selectTerms = prepared((db, { callerId }: { callerId: string }) =>
  db.selectFrom('credit').selectAll().where('caller_id', '=', callerId),
);

async function termsOf({ db }: LedgerReader, callerId: string) {
  return (await selectTerms(db, { callerId })).rows;
}

interface Selection {
  callerId: string;
  currency: string;
  isBookedOnly?: boolean;
  /** A buy whose holds are left out. */
  exceptBuy?: string;
  /** Other holds to leave out. */
  without?: string[];
}

/** A buy will be either as it is booked or as a waiting change has it, so it counts as the larger. */
async function committedBy(seller: LedgerReader, selection: Selection): Promise<number> {
  const { callerId, currency, isBookedOnly = false, exceptBuy = '', without = [] } = selection;
  const holds = heldRows(seller, callerId)
    .select(({ fn }) => ['media_buy_id', fn.sum<number>('owed').as('owed')])
    .where('currency', '=', currency)
    .where('media_buy_id', '<>', exceptBuy)
    .$if(without.length > 0, (query) => query.where('holder', 'not in', without))
    .groupBy(['media_buy_id', 'holder']);
  const booked = sql`select coalesce(sum(booked.owed), 0) from ledger as booked
    where booked.caller_id = ${callerId} and booked.holder = holds.media_buy_id`;
  const rises = sql`select max(holds.owed) - (${booked}) as rise
    from ${holds} as holds group by holds.media_buy_id`;
  const held = isBookedOnly
    ? sql`0`
    : sql`select sum(rise) from (${rises}) as rises where rise > 0`;
  // One statement, so that an order which is being approved counts exactly once.
  const total = await owedRows(seller, callerId)
    .select(({ fn }) => fn.sum<number | null>('units').as('units'))
    .select(sql<number | null>`(${held})`.as('held'))
    .where('currency', '=', currency)
    .executeTakeFirstOrThrow();
  return sumMoney([fromMinor(total.units ?? 0, currency), total.held ?? 0], currency);
}

function owedRows({ db, services }: LedgerReader, callerId: string) {
  return db
    .selectFrom('owed')
    .where('caller_id', '=', callerId)
    .$if(services.adServers.live !== undefined, (query) => query.where('simulated', '=', 0));
}

export const creditCommands: Commands = {
  'buyer credit': {
    takes: 'NAME AMOUNT CURRENCY',
    does: 'the most that it may have committed and not yet paid; "none" lifts it',
    isAction: true,
    run: (seller, [name = '', amount = '', currency = '']) =>
      changeTerms(seller, name, currency, (code) => ({
        credit_limit: amount === 'none' ? null : amountOf(amount, code, /^\d+(\.\d+)?$/),
      })),
  },
  'buyer paid': {
    takes: 'NAME AMOUNT CURRENCY',
    does: 'record a payment, which frees credit; a negative one corrects a mistake',
    isAction: true,
    run: (seller, [name = '', amount = '', currency = '']) =>
      changeTerms(seller, name, currency, (code, paid) => ({
        paid: sumMoney([paid, amountOf(amount, code, /^-?\d+(\.\d+)?$/)], code),
      })),
  },
};

function amountOf(text: string, currency: string, form: RegExp): number {
  // In much of Europe, 20.000 is twenty thousand.
  const [, decimals = ''] = text.split('.');
  const isPlain = form.test(text) && decimals.length <= digitsOf(currency);
  if (isPlain && isPayable(Number(text), currency)) return Number(text);
  refuse('INVALID_REQUEST', `${text} is no amount of ${currency}. Write it like 20000.`);
}

async function changeTerms(
  seller: Seller,
  callerId: string,
  code: string,
  change: (currency: string, paid: number) => { credit_limit?: number | null; paid?: number },
): Promise<string> {
  const currency = code.toUpperCase();
  if (!Intl.supportedValuesOf('currency').includes(currency))
    refuse('INVALID_REQUEST', `${code} is no currency. Write it like USD.`);
  if (!(await seller.buyers.find(callerId)))
    refuse('REFERENCE_NOT_FOUND', `There is no buyer ${callerId}.`);
  return seller.transaction(async (db) => {
    await lockCredit(seller, callerId);
    const old = (await termsOf(seller, callerId)).find((row) => row.currency === currency);
    const changed = change(currency, old?.paid ?? 0);
    await db
      .insertInto('credit')
      .values({ caller_id: callerId, currency, credit_limit: null, paid: 0, ...changed })
      .onConflict((conflict) => conflict.columns(['caller_id', 'currency']).doUpdateSet(changed))
      .execute();
    const credit = (await creditOf(seller, callerId)).find((each) => each.currency === currency)!;
    const owed = moneyText(sumMoney([credit.committed, -credit.paid], currency), currency);
    const limit =
      credit.limit === undefined ? 'no limit' : `a limit of ${moneyText(credit.limit, currency)}`;
    return `${callerId} has ${limit}, and ${owed} committed and not yet paid.`;
  });
}
