import { isDeepStrictEqual } from 'node:util';
import type { BusinessEntity } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import type { Account } from '../model/account.js';

const IDENTITY = ['legal_name', 'vat_id', 'tax_id', 'registration_number', 'bank'] as const;

/** A buy may send its invoice to another address or contact, but not to another payer. */
export function checkInvoiceRecipient(recipient: BusinessEntity, { billingEntity }: Account): void {
  const differs = (key: (typeof IDENTITY)[number]) =>
    recipient[key] !== undefined && !isDeepStrictEqual(recipient[key], billingEntity?.[key]);
  const key = IDENTITY.find(differs);
  if (!key) return;
  const message = "The recipient must be the account's billing_entity, which sync_accounts sets.";
  refuse('PERMISSION_DENIED', message, `invoice_recipient.${key}`);
}
