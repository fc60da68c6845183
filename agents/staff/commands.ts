import type { SellerState } from 'adcp-codegen/runtime';
import { consoleUrl } from './addresses.js';
import { type Commands, printable } from './command.js';
import { endPassesOf, MINUTES_VALID, signInLink } from './passes.js';
import { listActions } from './record.js';
import { refuse } from '../base/errors.js';

const MAX_LISTED = 100;

export const staffCommands: Commands<SellerState> = {
  'sign-in': {
    takes: 'NAME...',
    does: 'print a link with which that person can sign in to the console, once',
    async run({ db, env }, words) {
      const link = await signInLink(db, consoleUrl(env), nameOf(words));
      return `This link works once, within ${MINUTES_VALID.link} minutes:\n${link}`;
    },
  },
  'sign-out': {
    takes: 'NAME...',
    does: "end that person's sessions and links",
    isAction: true,
    async run({ db }, words) {
      return `Ended ${await endPassesOf(db, nameOf(words))} for ${nameOf(words)}.`;
    },
  },
  activity: {
    takes: '',
    does: `the staff's last ${MAX_LISTED} actions`,
    async run({ db }) {
      const actions = await listActions(db, MAX_LISTED);
      const lines = actions.map((each) => [each.at, each.staff, each.outcome, each.command]);
      return lines.map((line) => printable(line.join('  '))).join('\n') || 'Nothing yet.';
    },
  },
};

function nameOf(words: string[]): string {
  return printable(words.join(' ').trim()) || refuse('INVALID_REQUEST', 'The name is empty.');
}
