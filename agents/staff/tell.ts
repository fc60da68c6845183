import { type Delivery, OutboxRefusal, type SellerState } from 'adcp-codegen/runtime';
import { consoleUrl, webAddress } from './addresses.js';
import { printable } from './command.js';

export interface Notice {
  /** One plain sentence. It may hold a buyer's text. */
  text: string;
  /** The console's page for it. Default: the list of all that waits. */
  path?: string;
}

declare module 'adcp-codegen/runtime' {
  interface OutboxPayloads {
    staff_notice: Notice;
  }
}

const MAX_TEXT = 500;
const DAY_MS = 86_400_000;

/** Joins the current transaction. It replaces a notice with the same key that is still unsent. */
export function tellStaff(
  { outbox }: Pick<SellerState, 'outbox'>,
  { key, ...notice }: Notice & { key: string },
): Promise<void> {
  // No buyer is the caller, so that a slow chat tool does not use up a buyer's share of the calls.
  return outbox.put('staff_notice', key, notice, { caller: '' });
}

/** Posts to `STAFF_WEBHOOK_URL`. Without one, a notice is dropped. */
export function staffNotices(env: NodeJS.ProcessEnv): Delivery<Notice> {
  const url = webAddress(env, 'STAFF_WEBHOOK_URL');
  const site = url && consoleUrl(env);
  return {
    maxCalls: 1,
    timeoutMs: 10_000,
    giveUpAfterMs: DAY_MS,
    keepRefusedMs: 7 * DAY_MS,
    // A message that arrives late overwrites nothing, so none is sent twice on purpose.
    resendAfterMs: [],
    async deliver({ text, path = '/' }, { signal }) {
      if (!url) return;
      const { ok, status, body } = await fetch(url, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ text: `${asChatText(text)} ${site}${path}` }),
        redirect: 'manual',
        signal,
      });
      await body?.cancel();
      if (ok) return;
      const isPassing = status >= 500 || status === 408 || status === 429;
      throw new (isPassing ? Error : OutboxRefusal)(`STAFF_WEBHOOK_URL answered ${status}.`);
    },
  };
}

const LOOKALIKES: Record<string, string> = { '<': '‹', '>': '›', '[': '(', ']': ')', '@': '＠' };

/** Chat tools read `<!channel>`, `@all` and `[label](address)` as mentions and disguised links. */
function asChatText(text: string): string {
  const short = text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text;
  return printable(short).replaceAll(/[<>[\]@]/g, (sign) => LOOKALIKES[sign]!);
}
