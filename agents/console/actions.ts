import { html } from 'hono/html';
import { refuse } from '../base/errors.js';
import { commandsFor } from '../operator/commands.js';
import { currentVersion } from '../operator/versions.js';
import { fits, printable } from '../staff/command.js';
import { recorded } from '../staff/record.js';
import { cookie, ownPage, show, type Visit } from './layout.js';
import { linkButton, row, section } from './parts.js';

/** Every button ends here, and runs one of the operator's commands. */
export async function performAction(c: Visit): Promise<Response> {
  const { seller } = c.var;
  const form = new URLSearchParams(await c.req.text());
  const name = form.get('command') ?? '';
  const words = [...form].flatMap(([key, value]) =>
    key === 'word' ? value : key === 'answer' ? value.trim() : [],
  );
  const command = commandsFor(seller.services.kinds).get(name);
  if (!command?.isAction || !fits(command, words))
    refuse('INVALID_REQUEST', 'The console has no such action.');
  if (words.includes('')) refuse('INVALID_REQUEST', 'Please fill in every field.');

  const seen = form.get('seen');
  // A key is shown once, and goes into neither the record nor a cookie.
  const printsKey = name === 'buyer add';
  const noteOf = (printed: string) =>
    printsKey ? `Made a key for ${words[0]}.` : shortened(form.get('done') ?? printed);
  const run = () => command.run(seller, words);
  const runIfCurrent = async () => {
    if ((await currentVersion(seller, name, words)) === seen) return run();
    if (printsKey) refuse('CONFLICT', 'That buyer exists. Its page shows its keys.');
    return refuse('CONFLICT', 'This has changed since you opened the page. Please look again.');
  };
  const work = seen === null ? run : () => seller.transaction(runIfCurrent);
  const printed = await recorded(seller, [name, ...words], work, noteOf);

  const next = ownPage(c, form.get('next') ?? c.req.header('referer'));
  if (printsKey) {
    const key = html`<pre class="key">${printed.split(' ').at(-1)}</pre>`;
    const content = [section('Copy it now', key), row(linkButton(next, 'Continue'))];
    const subtitle = 'It is not stored, and cannot be shown again.';
    return show(c, { title: `The new key of ${words[0]}`, subtitle, content });
  }
  cookie(c, 'done').set(noteOf(printed), 1);
  return c.redirect(next, 303);
}

/** To fit a cookie, whatever a buyer has called the thing. */
function shortened(text: string): string {
  return Array.from(printable(text.replaceAll('\n', ' ')))
    .slice(0, 300)
    .join('');
}
