import type { ScenarioContext } from 'adcp-codegen/runtime';
import {
  isAccountRef,
  isAccountStatus,
  isBillingParty,
  isCreativeAsset,
  isCreativeStatus,
  isMediaBuyStatus,
  isPackage,
} from '../spec/index.js';
import { ensureAccount, lockAccounts, saveAccount } from '../accounts/store.js';
import type { Line, MediaBuy } from '../model/buy.js';
import { saveBuy } from '../buys/save.js';
import { findBuy, readerFor } from '../buys/store.js';
import { withAgentUrl } from '../catalogue/formats.js';
import { setCreativeStatus } from '../buys/creative-status.js';
import { findCreative } from '../creatives/store.js';
import { declaredCreative, declaredPackage } from '../base/declared.js';
import { digest, packageIdOf } from '../base/ids.js';
import { now } from '../base/time.js';
import {
  checked,
  idParam,
  invalid,
  listParam,
  objectParam,
  type Params,
  textParam,
  timeParam,
} from './params.js';
import { seedOnce } from './seed.js';
import { lockedSandbox } from './targets.js';
import type { BookedPackage } from '../model/ad-server.js';

export const SEEDED_PRICE = 'seeded';

const DEFAULT_FLIGHT_MS = 30 * 86_400_000;

export function seedAccount(params: Params, context: ScenarioContext) {
  const id = idParam(params, 'account_id');
  const fixture = objectParam(params, 'fixture');
  const { brand, operator, sandbox = true } = fixture;
  if (sandbox !== true) invalid('Only a sandbox account can be seeded.');
  const reference = checked('brand or operator', { brand, operator, sandbox }, isAccountRef);
  const status = checked('status', fixture.status ?? 'active', isAccountStatus);
  const billing = checked('billing', fixture.billing ?? 'operator', isBillingParty);

  return seedOnce(context, ['account', id], params, {
    async create() {
      const { rules } = context.services;
      await lockAccounts(context.db, context.caller.id);
      const taken = await rules.lookUpAccount({ account_id: id }, context);
      // Ids of this form are the seller's to give out, so a seed cannot take one in advance.
      if (taken || /^acct_[\da-f]{24}$/.test(id)) invalid('That account already exists.');
      // A brand and operator name one account, so a further one becomes a unit of the operator.
      const unit = (await rules.lookUpAccount(reference, context)) && {
        operator_unit: { id: digest(id) },
      };
      await saveAccount(context.db, {
        ...rules.newAccount({ ...reference, ...unit }, context)!,
        id,
        status,
        billing,
        timezone: textParam(fixture, 'timezone'),
      });
    },
  });
}

export function seedCreative(params: Params, context: ScenarioContext) {
  const creative_id = idParam(params, 'creative_id');
  const { agent_url, formats } = context.services.catalogue;
  const fixture = withAgentUrl(objectParam(params, 'fixture'), agent_url);
  const format = !fixture.format_kind && { format_id: formats[0]?.format_id };
  const complete = { name: creative_id, assets: {}, ...format, ...fixture, creative_id };
  const asset = declaredCreative(checked('fixture', complete, isCreativeAsset));
  const status = checked('status', fixture.status ?? 'approved', isCreativeStatus);

  return seedOnce(context, ['creative', creative_id], params, {
    async create() {
      const owner = await seedOwner(context);
      const existing = await findCreative(context.db, owner.scope, creative_id);
      if (existing) invalid('That creative already exists.');
      const creative = { asset, status, createdAt: now(), updatedAt: now() };
      await setCreativeStatus(context, owner, creative, { status });
    },
  });
}

export function seedMediaBuy(params: Params, context: ScenarioContext) {
  const id = idParam(params, 'media_buy_id');
  const fixture = objectParam(params, 'fixture');
  const status = checked('status', fixture.status ?? 'active', isMediaBuyStatus);
  const currency = textParam(fixture, 'currency') ?? 'USD';
  if (!/^[A-Z]{3}$/.test(currency)) invalid('currency must be an ISO 4217 code.');
  const start = timeParam(fixture, 'start_time') ?? now();
  const end =
    timeParam(fixture, 'end_time') ?? new Date(Date.now() + DEFAULT_FLIGHT_MS).toISOString();
  const lines = (listParam(fixture, 'packages') ?? []).map((item, index) =>
    seededLine(
      { package_id: packageIdOf(id, index), ...item, creative_assignments: assignmentsOf(item) },
      currency,
    ),
  );

  return seedOnce(context, ['media_buy', id], params, {
    async create() {
      const { id: accountId, callerId, scope, brand } = await seedOwner(context);
      const existing = await findBuy(readerFor(context, context.caller.id), id);
      if (existing) invalid('That media buy already exists.');
      const buy: MediaBuy = {
        id,
        callerId,
        accountId,
        scope,
        brand,
        status,
        currency,
        lines,
        sandbox: true,
        paused: status === 'paused',
        revision: 0,
        flight: { start, end },
        createdAt: now(),
        updatedAt: now(),
      };
      await saveBuy(context, buy, { action: 'created' });
    },
  });
}

async function seedOwner(context: ScenarioContext) {
  const account = await lockedSandbox(context);
  await ensureAccount(context.db, account);
  return account;
}

/** A fixture may give an assignment as only its creative's id. */
function assignmentsOf({ creative_assignments: list }: Params): unknown {
  if (!Array.isArray(list)) return list;
  return list.map((each: unknown) => (typeof each === 'string' ? { creative_id: each } : each));
}

function seededLine(fixture: Params, currency: string): Line {
  const item = checked('packages', { ...fixture, bidding: undefined }, isPackage) as BookedPackage;
  return {
    package: declaredPackage({ ...item, budget: item.budget ?? 0 }),
    pricing: { pricing_option_id: SEEDED_PRICE, pricing_model: 'cpm', currency, fixed_price: 0 },
    terms: { format_ids: item.format_ids },
    needsApproval: false,
    reviews: [],
  };
}
