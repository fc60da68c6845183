import { isRecord } from 'adcp-codegen/runtime';
import { SettingError } from '../base/errors.js';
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
  if (!env.DESTINATIONS_URL) return undefined;
  const base = URL.parse(env.DESTINATIONS_URL);
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password) {
    throw new SettingError(
      'DESTINATIONS_URL must be an http or https URL. Put the key in DESTINATIONS_KEY.',
    );
  }
  const headers = {
    'content-type': 'application/json',
    ...(env.DESTINATIONS_KEY && { authorization: `Bearer ${env.DESTINATIONS_KEY}` }),
  };
  return {
    async put(activation, { signal }) {
      const url = new URL(base);
      url.pathname = url.pathname.replace(/\/?$/, `/activations/${activation.id}`);
      const body = JSON.stringify(activation);
      const response = await fetch(url, {
        method: 'PUT',
        headers,
        body,
        redirect: 'manual',
        signal,
      });
      const answer: unknown = await response.json().catch(() => undefined);
      const { key, reason } = isRecord(answer) ? answer : {};
      if (response.status === 202) return { pending: true };
      if (response.status === 422) return { refused: typeof reason === 'string' ? reason : '' };
      if (!response.ok) throw new Error(`DESTINATIONS_URL answered ${response.status}.`);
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
