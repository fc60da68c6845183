import { label } from '../../operator/words.js';
import { activationStatus } from '../../signals/commands.js';
import { hostOf } from '../../signals/destinations.js';
import { latestActivations } from '../../signals/store.js';
import { PAGE_SIZE, show, type Visit } from '../layout.js';
import { action, pill, row, section, small, table } from '../parts.js';
import { buyerLink } from './shared.js';

export async function activationsPage(c: Visit): Promise<Response> {
  const list = table(
    await latestActivations(c.var.seller.db, PAGE_SIZE),
    {
      Signal: ({ signalId }) => signalId,
      Buyer: ({ buyer, account }) => [buyerLink(buyer), small(account?.brand.domain)],
      Destination: ({ destination }) => [hostOf(destination), small(destination.account)],
      Status: (each) => pill(label(activationStatus(each)), each.isSettled ? 'plain' : 'warn'),
      Actions: ({ id, signalId, isActive }) =>
        isActive &&
        row(
          action({
            label: 'Deactivate',
            look: 'bad',
            command: ['deactivate', id],
            question: `Deactivate ${signalId}?`,
            consequence: 'It is taken off that destination.',
            done: `Deactivated ${signalId}.`,
          }),
        ),
    },
    'No buyer has activated a signal yet.',
  );
  return show(c, { title: 'Activations', content: section('Last changed first', list) });
}
