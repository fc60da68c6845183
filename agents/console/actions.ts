import { refuse } from '../base/errors.js';
import { commandsFor } from '../operator/commands.js';
import { currentVersion } from '../operator/versions.js';
import { printable } from '../staff/command.js';
import { recorded } from '../staff/record.js';
import { cookie, ownPage, show, type Visit } from './layout.js';
import { linkButton, notice, row } from './parts.js';

/** Every button ends here, and runs one of the operator's commands. */
export async function performAction(c: Visit): Promise<Response> {
  const { seller } = c.var;
  const form = new URLSearchParams(await c.req.text());
  const name = form.get('command') ?? '';
  const words = form.getAll('word').map((word) => word.trim());
  const command = commandsFor(seller.services.kinds).get(name);
  if (!command?.isAction || words.length < command.words[0] || words.length > command.words[1])
    refuse('INVALID_REQUEST', 'The console has no such action.');
  if (words.includes('')) refuse('INVALID_REQUEST', 'Please fill in every field.');

  const seen = form.get('seen');
  const done = shortened(form.get('done') ?? '');
  const run = () => command.run(seller, words);
  const runIfCurrent = async () => {
    if ((await currentVersion(seller, name, words)) === seen) return run();
    return refuse('CONFLICT', 'This has changed since you opened the page. Please look again.');
  };
  const work = seen === null ? run : () => seller.transaction(runIfCurrent);
  const printed = await recorded(seller, [name, ...words], work, done);

  const next = ownPage(c, form.get('next') ?? c.req.header('referer'));
  // A key goes into no cookie.
  if (name === 'buyer add') {
    const content = [notice(printed, 'good'), row(linkButton(next, 'Continue'))];
    return show(c, { title: 'Done', content });
  }
  cookie(c, 'done').set(done || shortened(printed), 1);
  return c.redirect(next, 303);
}

/** To fit a cookie, whatever a buyer has called the thing. */
function shortened(text: string): string {
  return Array.from(printable(text.replaceAll('\n', ' ')))
    .slice(0, 300)
    .join('');
}
