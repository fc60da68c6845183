import { withoutBank } from '../accounts/view.js';
import { refuse } from '../base/errors.js';
import { type MediaBuy, totalBudget } from '../model/buy.js';
import { plannedDelivery } from './planned-delivery.js';

/** What a governance agent is told in every release. */
export function describeCheck(buy: MediaBuy, before: MediaBuy | undefined) {
  const message = 'This account is governed. Send the token that check_governance gave you.';
  return {
    governance_context:
      buy.governanceContext || refuse('PERMISSION_DENIED', message, 'governance_context'),
    caller: buy.agentUrl ?? '',
    purchase_type: 'media_buy' as const,
    planned_delivery: plannedDelivery(buy),
    modification_summary: before && summaryOf(buy, before),
    invoice_recipient: withoutBank(buy.invoiceRecipient),
  };
}

function summaryOf(buy: MediaBuy, before: MediaBuy): string {
  const terms = (each: MediaBuy) =>
    `${totalBudget(each)} ${each.currency} from ${each.flight.start} to ${each.flight.end}${each.paused ? ', paused' : ''}`;
  return `Media buy ${buy.id} was ${terms(before)}, and would be ${terms(buy)}.`;
}
