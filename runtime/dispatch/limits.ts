import type { DispatchOptions } from './options.js';
import type { DispatchEnvironment } from './types.js';

export interface Limits {
  callsPerSecond: number;
  handlerTimeoutMs: number;
}

export function readLimits(
  options: Omit<DispatchOptions, 'services'>,
  { env }: DispatchEnvironment,
): Limits {
  const fromEnv = env['ADCP_RATE_LIMIT']?.trim();
  return {
    callsPerSecond: fromEnv
      ? inRange('ADCP_RATE_LIMIT', fromEnv, 0, 1e9)
      : inRange('rateLimit', options.rateLimit ?? 1000, 0, 1e9),
    handlerTimeoutMs: inRange('handlerTimeoutMs', options.handlerTimeoutMs ?? 30_000, 1, 3_600_000),
  };
}

export function inRange(name: string, given: number | string, min: number, max: number): number {
  const value = Number(given);
  if (value >= min && value <= max) return value;
  throw new Error(`${name} must be a number from ${min} to ${max}, not "${given}".`);
}
