import { existsSync, watchFile } from 'node:fs';
import { isRecord, pruneUndeclared } from 'adcp-codegen/runtime/internal';
import { type Mistake, readJsonFile } from '../catalogue/json-file.js';
import type { Signal, SignalCatalogue } from '../model/signals.js';
import { getSignals, type SignalId, type SignalRef } from '../spec/index.js';

const KEYS = ['signals', 'destinations'];
const SPECIALISM_OF = {
  marketplace: 'signal-marketplace',
  owned: 'signal-owned',
  custom: 'signal-owned',
};

/** Throws a `SettingError` that lists every mistake. Keeps the signals of the claimed specialisms. */
export function loadSignals(path: string, specialisms: readonly string[]): SignalCatalogue {
  const file = readJsonFile(path);
  file.reject(outlineMistakes(file.value));
  const { signals: written, destinations } = file.value as SignalCatalogue;
  const signals = written.map((signal) => ({ ...signal, deployments: [] }));
  file.reject([...specMistakes(signals), ...destinationMistakes(destinations)]);
  file.reject(businessMistakes(written));

  const sold = signals.filter((signal) => specialisms.includes(SPECIALISM_OF[signal.signal_type]));
  if (sold.length === 0) {
    file.reject([{ pointer: '/signals', message: `has none for ${specialisms.join(' or ')}` }]);
  }
  return { signals: sold.map(withBothNames), destinations };
}

export function signalsPath(env: NodeJS.ProcessEnv): string {
  return env.SIGNALS_CATALOGUE || 'signals.json';
}

/** Its members are replaced when the file changes. While that has a mistake, they stay. */
export function followSignals(
  path: string,
  specialisms: readonly string[],
  onChange: (mistake?: string) => void,
): SignalCatalogue {
  const served = loadSignals(path, specialisms);
  watchFile(path, { interval: 1000, persistent: false }, () => {
    try {
      Object.assign(served, loadSignals(path, specialisms));
      console.error(`${path} has changed, and is now served.`);
      onChange();
    } catch (error) {
      const { message } = error as Error;
      console.error(`${message}\nThe last good signals are served until this is mended.`);
      onChange(message);
    }
  });
  return served;
}

/** For the console, which does not serve the file. An agent with its signals in code has none. */
export function mistakeInSignals(path: string): string | undefined {
  try {
    if (existsSync(path)) loadSignals(path, Object.values(SPECIALISM_OF));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** The same text for a signal's `signal_ref` and its older `signal_id`. */
export function nameOf(name: SignalRef | SignalId): string {
  const older = 'scope' in name ? idOf(name) : name;
  const issuer = older.source === 'catalog' ? older.data_provider_domain : older.agent_url;
  return JSON.stringify([older.source, issuer.replace(/\/$/, ''), older.id]);
}

function idOf(ref: SignalRef): SignalId {
  return ref.scope === 'data_provider'
    ? { source: 'catalog', data_provider_domain: ref.data_provider_domain, id: ref.signal_id }
    : { source: 'agent', agent_url: ref.signal_source_url ?? '', id: ref.signal_id };
}

/** Buyers on AdCP 3.0 know only `signal_id`. */
function withBothNames(signal: Signal): Signal {
  return { ...signal, signal_id: idOf(signal.signal_ref!) };
}

function* outlineMistakes(value: unknown): Generator<Mistake> {
  if (!isRecord(value) || !('signals' in value)) {
    yield { pointer: '', message: 'must be an object with signals' };
    return;
  }
  for (const [key, list] of Object.entries(value)) {
    if (!KEYS.includes(key)) yield { pointer: `/${key}`, message: `is not ${KEYS.join(' or ')}` };
    else if (!Array.isArray(list) || !list.every(isRecord) || list.length === 0) {
      yield { pointer: `/${key}`, message: 'must be an array of one or more objects' };
    }
  }
}

/** Checks the signals as the reply that they will be sent in. */
function* specMistakes(signals: object[]): Generator<Mistake> {
  for (const [index, signal] of signals.entries()) {
    const reply = { status: 'completed', cache_scope: 'public', signals: [signal] };
    const placed = (pointer: string) => pointer.replace(/^\/signals\/0/, `/signals/${index}`);
    for (const { pointer, likely } of pruneUndeclared(getSignals.response.fields, reply)
      .undeclared) {
      const hint = likely ? `. Did you mean ${likely}?` : '';
      yield { pointer: placed(pointer), message: `is not a field in the spec${hint}` };
    }
    for (const { pointer, message } of getSignals.response.validate(reply)) {
      yield { pointer: placed(pointer), message };
    }
  }
}

function* destinationMistakes(destinations: object[] | undefined): Generator<Mistake> {
  const request = { signal_spec: '', destinations };
  yield* getSignals.request.validate(request);
  for (const [index, destination] of (destinations ?? []).entries()) {
    const keys = Object.keys(destination);
    for (const key of keys.filter((each) => !['type', 'platform', 'agent_url'].includes(each))) {
      yield { pointer: `/destinations/${index}/${key}`, message: 'does not belong here' };
    }
  }
}

function* businessMistakes(signals: Signal[]): Generator<Mistake> {
  const seen = new Set<string>();
  for (const [index, signal] of signals.entries()) {
    const at = (path: string, message: string) => ({
      pointer: `/signals/${index}/${path}`,
      message,
    });
    const { signal_ref: ref, signal_agent_segment_id: id, pricing_options: prices = [] } = signal;
    for (const derived of ['deployments', 'signal_id'].filter((key) => key in signal)) {
      yield at(derived, 'is filled in for you, so leave it out');
    }
    if (!ref || ref.scope === 'product') {
      yield at('signal_ref', 'needs the scope data_provider or signal_source');
      continue;
    }
    const unique = [
      ['signal_agent_segment_id', JSON.stringify(id)],
      ['signal_ref', nameOf(ref)],
      ...prices.map((price, place) => [
        `pricing_options/${place}/pricing_option_id`,
        `${index}/${price.pricing_option_id}`,
      ]),
    ] as [path: string, value: string][];
    for (const [path, value] of unique) {
      if (seen.has(value)) yield at(path, 'is already in use');
      seen.add(value);
    }
  }
}
