import { InputError } from '../problems.js';

const megabyte = 1024 * 1024;

export const limits = {
  archiveBytes: 256 * megabyte,
  unpackedBytes: 1024 * megabyte,
  schemaBytes: 256 * megabyte,
  entries: 100_000,
};

export function formatBytes(bytes: number): string {
  return `${Number((bytes / megabyte).toFixed(1))} MB`;
}

const excesses: Record<keyof typeof limits, (limit: number) => string> = {
  archiveBytes: (limit) => `is larger than ${formatBytes(limit)}`,
  unpackedBytes: (limit) => `unpacks to more than ${formatBytes(limit)}`,
  schemaBytes: (limit) => `holds more than ${formatBytes(limit)} of JSON`,
  entries: (limit) => `holds more than ${limit} entries`,
};

/** Returns a function that adds to a running total, and throws once that is past the limit. */
export function meter(kind: keyof typeof limits, label: string): (amount: number) => void {
  let total = 0;
  return (amount) => {
    total += amount;
    if (total > limits[kind]) {
      throw new InputError(`${label} ${excesses[kind](limits[kind])}, which is the limit.`);
    }
  };
}
