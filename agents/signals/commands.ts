import { refuse, SettingError } from '../base/errors.js';
import { asText } from '../invoices/csv.js';
import type { Activation } from '../model/signals.js';
import { type Commands, printable } from '../staff/command.js';
import { interrupt, switched } from './activation.js';
import { hostOf } from './destinations.js';
import { activationsById, latestActivations, lockActivations, saveActivation } from './store.js';
import { expectedCost, type Usage, usageIn } from './usage.js';

const MAX_LISTED = 1000;

const USAGE_COLUMNS: Record<string, (usage: Usage) => string | number | undefined> = {
  buyer: ({ buyer }) => asText(buyer),
  account_id: ({ account }) => asText(account.id),
  brand: ({ account }) => asText(account.brand.domain),
  operator: ({ account }) => asText(account.operator),
  signal: ({ reported }) => asText(reported.signal_agent_segment_id),
  pricing_option_id: ({ reported }) => asText(reported.pricing_option_id),
  media_buy_id: ({ reported }) => asText(reported.media_buy_id),
  start: ({ period }) => period.start,
  end: ({ period }) => period.end,
  impressions: ({ reported }) => reported.impressions,
  media_spend: ({ reported }) => reported.media_spend,
  currency: ({ reported }) => reported.currency,
  reported_cost: ({ reported }) => reported.vendor_cost,
  expected_cost: expectedCost,
};

export const signalCommands: Commands = {
  activations: {
    takes: '',
    does: 'the activations of signals, last changed first',
    async run({ db }) {
      const lines = (await latestActivations(db, MAX_LISTED)).map(describeActivation);
      return lines.join('\n') || 'No signal has been activated.';
    },
  },
  deactivate: {
    takes: 'ACTIVATION_ID',
    does: 'take a signal off a destination',
    isAction: true,
    run: (state, [id = '']) =>
      state.transaction(async (db) => {
        const rows = db.selectFrom('signal_activations').select('caller_id');
        const row = await rows.where('id', '=', id).executeTakeFirst();
        if (!row) refuse('REFERENCE_NOT_FOUND', 'There is no such activation.');
        await lockActivations(db, row.caller_id);
        const named = await activationsById(db, row.caller_id, [id]);
        const wanted = named.filter((each) => each.isActive || each.isHeld);
        for (const each of await interrupt(state, wanted, 'The seller stopped it.')) {
          if (each.isActive || each.isHeld) await saveActivation(state, switched(each, false));
        }
        return `${id} is deactivated once its destination confirms.`;
      }),
  },
  usage: {
    takes: 'YYYY-MM',
    does: 'the usage of signals that buyers have reported, as CSV',
    async run({ db }, [month = '']) {
      if (!/^\d{4}-(0[1-9]|1[0-2])$/.test(month))
        throw new SettingError('Give a month as YYYY-MM.');
      const cells = Object.values(USAGE_COLUMNS);
      const rows = (await usageIn(db, month)).map((usage) => cells.map((cell) => cell(usage)));
      const lines = [Object.keys(USAGE_COLUMNS), ...rows].map((row) => `${row.join()}\r\n`);
      // Excel needs the first mark to read UTF-8.
      return `\uFEFF${lines.join('')}`;
    },
  },
};

export function activationStatus({ isActive, isSettled, isHeld }: Activation): string {
  if (isSettled && isHeld) return 'suspended';
  if (isSettled) return isActive ? 'live' : 'off';
  return isActive ? 'activating' : 'deactivating';
}

function describeActivation(activation: Activation): string {
  const { id, buyer, account, signalId, destination, price, isSimulated } = activation;
  const parts = [
    id,
    activationStatus(activation),
    isSimulated && '(simulated)',
    `${signalId} on ${hostOf(destination)} ${destination.account ?? ''}`.trim(),
    `for ${buyer} ${account?.brand.domain ?? ''}`.trim(),
    price && `at ${price.pricing_option_id}`,
  ];
  return printable(parts.filter(Boolean).join('  '));
}
