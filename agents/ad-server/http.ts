import { AdcpError, isRecord } from 'adcp-codegen/runtime';
import { isDeliveryMetrics } from '../spec/index.js';
import { declaredMetrics } from '../base/declared.js';
import { SettingError } from '../base/errors.js';
import type { AdServer, AdServerCall, PackageReport } from '../model/ad-server.js';

const DEFAULT_TIMEOUT_MS = 20_000;
const MAX_REASON_LENGTH = 500;

/** The ad server that `AD_SERVER_URL` names, if it is set. */
export function httpAdServer(env: NodeJS.ProcessEnv): AdServer | undefined {
  if (!env.AD_SERVER_URL) return undefined;
  const base = baseUrl(env.AD_SERVER_URL);
  const timeoutMs = adServerTimeoutMs(env);
  const headers = {
    'content-type': 'application/json',
    ...(env.AD_SERVER_KEY && { authorization: `Bearer ${env.AD_SERVER_KEY}` }),
  };

  async function send(method: string, path: string, body: object, { signal }: AdServerCall) {
    const url = new URL(base);
    url.pathname = url.pathname.replace(/\/?$/, path);
    // A timer of our own: Node may collect an AbortSignal.timeout() that only any() refers to.
    const timeout = new AbortController();
    const timer = setTimeout(
      () => timeout.abort(new Error(`No answer in ${timeoutMs} ms`)),
      timeoutMs,
    );
    try {
      const response = await fetch(url, {
        method,
        headers,
        body: JSON.stringify(body),
        redirect: 'manual',
        signal: AbortSignal.any([signal, timeout.signal]),
      });
      return { ok: response.ok, status: response.status, text: await response.text() };
    } catch (error) {
      const { message } =
        (error as Error).cause instanceof Error
          ? ((error as Error).cause as Error)
          : (error as Error);
      throw new Error(`The ad server gave no answer: ${message}`, { cause: error });
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    async putOrder(order, call) {
      const path = `/orders/${encodeURIComponent(order.mediaBuyId)}`;
      const { ok, status, text } = await send('PUT', path, order, call);
      if (ok) return memberOf(text, 'ids');
      if (status !== 422) throw new Error(`The ad server answered ${status}.`);
      const reason = memberOf(text, 'reason');
      const message =
        typeof reason === 'string'
          ? reason.slice(0, MAX_REASON_LENGTH)
          : 'The ad server refused the order.';
      throw new AdcpError('PRODUCT_UNAVAILABLE', message, { recovery: 'terminal' });
    },

    async report(orders, period, call) {
      const { ok, status, text } = await send('POST', '/reports', { orders, period }, call);
      if (!ok) throw new Error(`The ad server answered ${status} for a report.`);
      const reports: unknown = JSON.parse(text);
      if (!Array.isArray(reports)) throw new Error("The ad server's report is not a list.");
      return reports.map(readReport);
    },
  };
}

export function adServerTimeoutMs({ AD_SERVER_TIMEOUT_MS: text }: NodeJS.ProcessEnv): number {
  const ms = Number(text || DEFAULT_TIMEOUT_MS);
  if (Number.isInteger(ms) && ms > 0 && ms <= 600_000) return ms;
  throw new SettingError('AD_SERVER_TIMEOUT_MS must be a whole number from 1 to 600000.');
}

function baseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && ['http:', 'https:'].includes(url.protocol) && !url.username && !url.password)
    return url;
  throw new SettingError(
    'AD_SERVER_URL must be an http or https URL. Put the key in AD_SERVER_KEY.',
  );
}

/** The body of an answer to an order is optional, and need not be JSON. */
function memberOf(text: string, key: string): unknown {
  try {
    const body: unknown = JSON.parse(text);
    return isRecord(body) ? body[key] : undefined;
  } catch {
    return undefined;
  }
}

/** A report that is misread would show as no delivery, so a faulty one fails the call. */
function readReport(value: unknown, index: number): PackageReport {
  const { packageId, totals, daily = [] } = isRecord(value) ? value : {};
  const hasTotals =
    isDeliveryMetrics(totals) && totals.impressions !== undefined && totals.spend !== undefined;
  if (typeof packageId !== 'string' || !hasTotals || !Array.isArray(daily)) {
    throw new Error(
      `Item ${index} of the ad server's report needs a packageId, and totals with impressions and spend.`,
    );
  }
  return {
    ...(value as object),
    packageId,
    totals: declaredMetrics(totals),
    daily,
  } as PackageReport;
}
