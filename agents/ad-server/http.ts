import { AdcpError } from 'adcp-codegen/runtime';
import { parseObject } from '../../runtime/json.js';
import { SettingError } from '../base/errors.js';
import { httpAdapter, timeoutOf } from '../base/http-adapter.js';
import type { AdServer, AdServerCall, Order, PackageReport } from '../model/ad-server.js';

const MAX_REASON_LENGTH = 500;

/** The ad server that `AD_SERVER_URL` names, if it is set. */
export function httpAdServer(env: NodeJS.ProcessEnv): AdServer | undefined {
  const adapter = httpAdapter(env, 'AD_SERVER');
  if (!adapter) return undefined;
  const { send } = adapter;
  const checks = env.AD_SERVER_CHECKS || '0';
  if (checks !== '0' && checks !== '1') throw new SettingError('AD_SERVER_CHECKS must be 1 or 0.');

  async function checkOrder(order: Order, { signal }: AdServerCall): Promise<void> {
    bodyOf(await send('POST', '/checks', order, signal));
  }
  return {
    ...(checks === '1' && { checkOrder }),

    async putOrder(order, { signal }) {
      const path = `/orders/${encodeURIComponent(order.mediaBuyId)}`;
      // The body of the answer is optional, and need not be JSON.
      return parseObject(bodyOf(await send('PUT', path, order, signal)))?.['ids'];
    },

    async report(orders, period, { signal }) {
      const { ok, status, text } = await send('POST', '/reports', { orders, period }, signal);
      if (!ok) throw new Error(`The ad server answered ${status} for a report.`);
      // Every adapter's rows are checked where they are read.
      return JSON.parse(text) as PackageReport[];
    },
  };
}

export function adServerTimeoutMs(env: NodeJS.ProcessEnv): number {
  return timeoutOf(env, 'AD_SERVER');
}

/** Throws unless the order was taken. */
function bodyOf({ ok, status, text }: { ok: boolean; status: number; text: string }): string {
  if (ok) return text;
  if (status !== 422) throw new Error(`The ad server answered ${status}.`);
  const reason = parseObject(text)?.['reason'];
  const message =
    typeof reason === 'string' && reason
      ? reason.slice(0, MAX_REASON_LENGTH)
      : 'The ad server refused the order.';
  throw new AdcpError('PRODUCT_UNAVAILABLE', message, { recovery: 'terminal' });
}
