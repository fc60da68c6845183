import { activationStatus } from '../../signals/commands.js';
import { latestActivations } from '../../signals/store.js';
import { PAGE_SIZE, show, type Visit } from '../layout.js';
import { action, row, section, small, table } from '../parts.js';
import { buyerLink, moreLink, statusPill } from './shared.js';

export async function activationsPage(c: Visit): Promise<Response> {
  const skip = Number(/^\d{1,9}$/.exec(c.req.query('after') ?? '') ?? 0);
  const activations = await latestActivations(c.var.seller.db, PAGE_SIZE + 1, skip);
  const list = table(
    activations.slice(0, PAGE_SIZE),
    {
      Signal: ({ signalId }) => signalId,
      Buyer: ({ buyer, account }) => [buyerLink(buyer), small(account?.brand.domain)],
      Destination: ({ destination }) => [
        destination.type === 'platform' ? destination.platform : destination.agent_url,
        small(destination.account),
      ],
      Status: (each) => [
        statusPill(activationStatus(each)),
        each.isSimulated && small('Simulated'),
      ],
      Actions: ({ id, signalId, isActive, isHeld }) =>
        (isActive || isHeld) &&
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
  const older = moreLink(c, activations.length > PAGE_SIZE && String(skip + PAGE_SIZE));
  return show(c, { title: 'Activations', content: section('Last changed first', [list, older]) });
}
