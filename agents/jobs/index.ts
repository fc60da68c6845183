import type { OutboxKinds } from 'adcp-codegen/runtime';
import { adServerTimeoutMs } from '../ad-server/http.js';
import { Batches } from '../delivery/batches.js';
import { clockJob } from './clock.js';
import { orderDelivery } from './orders.js';
import { refreshJob } from './refresh.js';
import { reportJob } from './reports.js';

export function deliveryJobs(env: NodeJS.ProcessEnv): OutboxKinds {
  const timeoutMs = adServerTimeoutMs(env);
  return {
    ad_server_order: { ...orderDelivery, timeoutMs },
    buy_clock: clockJob,
    delivery_report: reportJob(new Batches(timeoutMs)),
    delivery_refresh: refreshJob(new Batches(timeoutMs)),
  };
}
