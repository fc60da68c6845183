import type { BuyerCall } from '../model/release.js';
import type { PackageRequest, UpdateMediaBuyRequest } from '../spec/index.js';
import type { Rules } from '../model/rules.js';
import { refuse } from '../base/errors.js';
import { now, toUtc } from '../base/time.js';
import { checkAllowed } from './actions.js';
import { type Line, type MediaBuy, openLines } from '../model/buy.js';
import { addLines } from './plan.js';
import { startTime } from './checks.js';
import { hasEnded, hasStarted } from './status.js';
import { type Circumstances, updateLines } from './update-line.js';
import type { Offer } from '../model/catalogue.js';
import { checkFields } from '../requests/fields.js';
import { subscribe } from './subscriptions.js';

/** Changes the buy in memory, or throws. Returns the lines that the request touched. */
export async function applyUpdate(
  buy: MediaBuy,
  request: UpdateMediaBuyRequest,
  circumstances: Circumstances & { offer: Offer },
  context: BuyerCall,
): Promise<Line[]> {
  const { rules, release } = context.services;
  if (request.canceled) {
    // The spec has a cancellation win over everything else in the request.
    checkAllowed('cancel', buy, rules);
    buy.status = 'canceled';
    const reason = request.cancellation_reason;
    buy.cancellation = { canceled_at: now(), canceled_by: 'buyer', reason };
    return [];
  }

  checkFields('update_media_buy', request, context);
  if (request.paused !== undefined && request.paused !== buy.paused) {
    checkAllowed(request.paused ? 'pause' : 'resume', buy, rules);
    buy.paused = request.paused;
  }
  if (request.invoice_recipient) {
    rules.checkInvoiceRecipient(request.invoice_recipient, context.account);
    buy.invoiceRecipient = request.invoice_recipient;
  }
  moveFlight(buy, request, rules);

  const { packages = [] } = release.startUpdate?.(buy, request, context) ?? request;
  const touched = await updateLines(buy, packages, circumstances, context);
  if (request.new_packages)
    touched.push(...extend(buy, request.new_packages, circumstances.offer, context));
  for (const line of openLines(buy)) rules.checkDates(line, buy, '');
  subscribe(buy, request.reporting_webhook, context);
  return touched;
}

export function checkOpen(buy: MediaBuy, { revision, canceled }: UpdateMediaBuyRequest): void {
  if (revision !== undefined && revision !== buy.revision) {
    refuse('CONFLICT', `The buy is now at revision ${buy.revision}. Read it again.`, 'revision', {
      resource_id: buy.id,
      expected_version: revision,
      current_version: buy.revision,
    });
  }
  if (hasEnded(buy)) {
    const code = canceled && buy.status === 'canceled' ? 'NOT_CANCELLABLE' : 'INVALID_STATE';
    refuse(code, `The buy is ${buy.status}.`);
  }
}

function moveFlight(
  buy: MediaBuy,
  { start_time, end_time }: UpdateMediaBuyRequest,
  rules: Rules,
): void {
  const { start, end } = buy.flight;
  const keepsStart =
    start_time === undefined ||
    (start_time === 'asap' ? start <= now() : toUtc(start_time, 'start_time') === start);
  if (!keepsStart) {
    if (hasStarted(buy)) refuse('INVALID_STATE', 'The buy has already started.', 'start_time');
    checkAllowed('update_flight_dates', buy, rules);
    buy.flight.start = startTime(start_time);
  }
  if (end_time !== undefined) buy.flight.end = toUtc(end_time, 'end_time');
  // Moving both ends is a shift, which the action above covers.
  if (keepsStart && buy.flight.end !== end) {
    checkAllowed(buy.flight.end > end ? 'extend_flight' : 'shorten_flight', buy, rules);
  }
  rules.checkFlight(buy);
}

function extend(buy: MediaBuy, requests: PackageRequest[], offer: Offer, context: BuyerCall) {
  const { rules } = context.services;
  rules.checkAccountStatus(context.account, 'create_media_buy');
  checkAllowed('add_packages', buy, rules);
  const lines = addLines(buy, requests, offer, 'new_packages', context);
  const index = lines.findIndex((line) => line.needsApproval);
  if (index >= 0) {
    const message = 'This product needs approval. Order it as a buy of its own.';
    refuse('UNSUPPORTED_FEATURE', message, `new_packages[${index}].product_id`);
  }
  return lines;
}
