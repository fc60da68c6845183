import { isRecord } from 'adcp-codegen/runtime/internal';
import { parse } from 'jsonc-parser';
import { httpAdapter } from '../base/http-adapter.js';
import type { Destinations, SignalCatalogue } from '../model/signals.js';
import type { ActivationKey, Destination } from '../spec/index.js';

/** The destination without any field that the spec does not declare. */
export function plainDestination(destination: Destination): Destination {
  const seat = destination.account === undefined ? {} : { account: destination.account };
  return destination.type === 'platform'
    ? { type: 'platform', platform: destination.platform, ...seat }
    : { type: 'agent', agent_url: destination.agent_url, ...seat };
}

/** The same text however a buyer spells the platform's name or the agent's URL. */
export function hostOf(destination: Destination): string {
  if (destination.type === 'platform') return `platform ${destination.platform.toLowerCase()}`;
  const url = URL.parse(destination.agent_url)?.href ?? destination.agent_url;
  return `agent ${url.replace(/\/$/, '')}`;
}

export function seatOf(destination: Destination): string {
  return JSON.stringify([hostOf(destination), destination.account]);
}

export function isOffered(destination: Destination, { destinations }: SignalCatalogue): boolean {
  return destinations?.some((each) => hostOf(each) === hostOf(destination)) ?? true;
}

/** The adapter that `DESTINATIONS_URL` names, if it is set. */
export function httpDestinations(env: NodeJS.ProcessEnv): Destinations | undefined {
  const adapter = httpAdapter(env, 'DESTINATIONS');
  if (!adapter) return undefined;
  return {
    async put(activation, { signal }) {
      const path = `/activations/${activation.id}`;
      const { ok, status, text } = await adapter.send('PUT', path, activation, signal);
      if (status === 202) return { pending: true };
      if (!ok && status !== 422) throw new Error(`DESTINATIONS_URL answered ${status}.`);
      // The body is optional, and need not be JSON.
      const answer: unknown = parse(text);
      const { key, reason } = isRecord(answer) ? answer : {};
      if (!ok) return { refused: typeof reason === 'string' ? reason : '' };
      return activation.isActive ? { key: checkedKey(key) } : {};
    },
  };
}

/** The key without other fields. An adapter's mistake is an error, so that it is retried. */
export function checkedKey(key: unknown): ActivationKey {
  const { type, segment_id, key: name, value } = isRecord(key) ? key : {};
  if (type === 'segment_id' && typeof segment_id === 'string') return { type, segment_id };
  if (type === 'key_value' && typeof name === 'string' && typeof value === 'string') {
    return { type, key: name, value };
  }
  throw new Error('The adapter gave no activation key of the type segment_id or key_value.');
}
