import type { Buyer } from '../../runtime/buyers/types.js';
import type { Seller } from '../model/services.js';
import { type Commands, printable } from '../staff/command.js';
import { allowOperator, revokeBuyer, setBuyerStatus } from './accounts.js';
import { counted } from './words.js';

export const buyerCommands: Commands = {
  buyers: {
    takes: '',
    does: 'the buyers, and the OAuth users who wait to be linked to one',
    async run({ buyers }) {
      const waiting = (await buyers.waitingSubjects()).map(
        ({ subject, label }) => `Waits to be linked: ${subject}${label ? ` (${label})` : ''}`,
      );
      const lines = [...(await buyers.list()).map(describeBuyer), ...waiting];
      return lines.map(printable).join('\n') || 'There is no buyer.';
    },
  },
  'buyer add': {
    takes: 'NAME',
    does: 'make a buyer, or one more key for it',
    isAction: true,
    run: async ({ buyers }, [name = '']) =>
      `The new key of ${name}, which is shown only now: ${await buyers.addKey(name)}`,
  },
  'buyer revoke': {
    takes: 'NAME',
    does: 'end all its keys, and unlink its OAuth users',
    isAction: true,
    async run(seller, [name = '']) {
      await revokeBuyer(seller, name);
      const done = `The keys of ${name} are revoked. "buyer add ${name}" makes a new one.`;
      const open = await countUnpausedBuys(seller, name);
      const offer = `It has ${counted(open, 'open buy')}, which it can no longer stop. To pause: "buyer suspend ${name}".`;
      return open > 0 ? `${done}\n${offer}` : done;
    },
  },
  'buyer suspend': {
    takes: 'NAME',
    does: 'refuse its calls, and pause its buys and signals',
    isAction: true,
    run: async (seller, [name = '']) =>
      `${name} is suspended. Paused ${counted(await setBuyerStatus(seller, name, 'suspend'), 'buy')}.`,
  },
  'buyer activate': {
    takes: 'NAME',
    does: 'lift a suspension, and resume what it paused',
    isAction: true,
    async run(seller, [name = '']) {
      const resumed = counted(await setBuyerStatus(seller, name, 'activate'), 'buy');
      const standing = (await seller.buyers.find(name))!.isRevoked ? 'still revoked' : 'active';
      return `${name} is ${standing}. Resumed ${resumed}.`;
    },
  },
  'buyer allow': {
    takes: 'NAME OPERATOR',
    does: 'vouch that it acts for that domain, or with * for any',
    isAction: true,
    async run(seller, [name = '', operator = '']) {
      const note = await noteIfNew(seller, name);
      const activated = counted(await allowOperator(seller, name, operator), 'waiting account');
      return `${note}${name} may act for ${operator}. Activated ${activated}.`;
    },
  },
  'buyer link': {
    takes: 'NAME SUBJECT',
    does: 'take OAuth tokens with that sub for this buyer',
    isAction: true,
    async run(seller, [name = '', subject = '']) {
      const note = await noteIfNew(seller, name);
      await seller.buyers.link(name, subject);
      return `${note}${printable(subject)} now calls as ${name}.`;
    },
  },
  'buyer unlink': {
    takes: 'SUBJECT',
    does: 'forget an OAuth user, linked or waiting',
    isAction: true,
    run: ({ buyers }, [subject = '']) => buyers.unlink(subject).then(() => 'Unlinked.'),
  },
};

/** So that a mistyped name is noticed. */
async function noteIfNew({ buyers }: Seller, name: string): Promise<string> {
  return (await buyers.find(name)) ? '' : `${name} is a new buyer. `;
}

async function countUnpausedBuys({ db }: Seller, name: string): Promise<number> {
  const { count } = await db
    .selectFrom('media_buys')
    .select((row) => row.fn.countAll().as('count'))
    .where('caller_id', '=', name)
    .where('status', 'in', ['pending_creatives', 'pending_start', 'active'])
    .executeTakeFirstOrThrow();
  return Number(count);
}

function describeBuyer({ id, isSuspended, isRevoked, keys, operators, subjects }: Buyer): string {
  const facts = [
    isSuspended && 'suspended',
    isRevoked ? 'revoked' : counted(keys, 'key'),
    operators.length > 0 && `acts for ${operators.join(', ')}`,
    subjects.length > 0 && `signs in as ${subjects.join(', ')}`,
  ];
  return `${id}: ${facts.filter(Boolean).join('; ')}`;
}
