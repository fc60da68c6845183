import type { DispatchEnvironment } from '../dispatch/types.js';

type Environment = DispatchEnvironment['env'];
export type Pair = [buyer: string, value: string];

const DOMAIN = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$/;

export function isOperator(text: string): boolean {
  return text === '*' || (text.length <= 253 && DOMAIN.test(text));
}

export function listVariable(env: Environment, name: string): string[] {
  return (env[name] ?? '')
    .split(',')
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/** A buyer may have several keys, to rotate them. */
export function configuredKeys(env: Environment): Pair[] {
  const seen = new Set<string>();
  return listVariable(env, 'ADCP_API_KEYS').map((entry, index) => {
    const [, buyer, key] = /^([^\s:]+):([!-~]+)$/.exec(entry) ?? [];
    const place = `Entry ${index + 1} of ADCP_API_KEYS`;
    if (buyer === undefined || key === undefined) {
      throw new Error(`${place} must be buyer:key, with no spaces and an ASCII key.`);
    }
    if (seen.has(key)) throw new Error(`${place} repeats the key of an earlier entry.`);
    seen.add(key);
    return [buyer, key];
  });
}

export function configuredOperators(env: Environment): Pair[] {
  return listVariable(env, 'ADCP_BUYER_OPERATORS').map((entry, index) => {
    const [, buyer, operator = ''] = /^([^\s:]+):(.+)$/.exec(entry) ?? [];
    if (buyer !== undefined && isOperator(operator.toLowerCase())) {
      return [buyer, operator.toLowerCase()];
    }
    throw new Error(
      `Entry ${index + 1} of ADCP_BUYER_OPERATORS must be buyer:domain, such as acme:agency.example, or buyer:*.`,
    );
  });
}
