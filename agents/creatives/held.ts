import type { AdcpContext } from 'adcp-codegen/runtime';
import type { Creative } from '../model/creative.js';
import { tellStaff } from '../staff/tell.js';

/** Call it in the transaction that writes the creatives. */
export async function tellOfHeld(
  written: readonly { creative?: Creative }[],
  context: AdcpContext<{ account: object }>,
): Promise<void> {
  const { callerId, sandbox } = context.account;
  if (sandbox || !written.some(({ creative }) => creative?.status === 'pending_review')) return;
  const text = `Creatives from ${callerId} wait for review.`;
  await tellStaff(context, { key: `creatives/${callerId}`, text });
}
