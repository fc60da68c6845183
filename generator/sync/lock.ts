import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJsonFile } from '../load/files/json-file.js';
import { packageRoot } from '../package-root.js';
import { InputError } from '../problems.js';
import { isEarlier, latestFirst, releaseName } from './releases.js';

const newestFormat = 2;

/** Says where a schema tree comes from and what it must hold. */
export interface Pin {
  /** The AdCP version, for an AdCP tree. */
  version?: string;
  /** A URL, `npm:NAME@VERSION`, or `file:PATH` from the project's root. */
  source: string;
  /** The tree's folder within the source. */
  path: string;
  /** The hash of an npm package's tarball, by which npm's own cache finds it. */
  packageIntegrity?: string;
  /** The hash of the tree's paths and contents. */
  integrity: string;
}

/** Pins the tree that handlers are written against. */
export interface Lock extends Pin {
  lockVersion: 1 | typeof newestFormat;
  /** The earlier releases that are served too, the latest first. */
  earlier?: Pin[];
}

/** A lock with one pin keeps format 1, which every version of the package reads. */
export function lockOf(newest: Pin, earlier: readonly Pin[] = []): Lock {
  const { version, source, path, packageIntegrity, integrity } = newest;
  const pin = { version, source, path, packageIntegrity, integrity };
  if (earlier.length === 0) return { lockVersion: 1, ...pin };
  const sorted = earlier.toSorted((a, b) => latestFirst(a.version ?? '', b.version ?? ''));
  return { lockVersion: newestFormat, ...pin, earlier: sorted };
}

/** The newest first. */
export function pinsOf(lock: Lock): Pin[] {
  const { lockVersion: _, earlier = [], ...newest } = lock;
  return [newest, ...earlier];
}

const fieldRules: Record<keyof Pin, { form: RegExp; optional?: true }> = {
  version: { form: /./, optional: true },
  source: { form: /^(https?:\/\/|npm:|file:)./ },
  path: { form: /./ },
  packageIntegrity: { form: /^sha512-[\w+/]{86}==$/, optional: true },
  integrity: { form: /^sha256-[\w+/]{43}=$/ },
};

export function readLock(file: string): Lock | undefined {
  if (!existsSync(file)) return undefined;
  const fields: Record<string, unknown> = { ...(readJsonFile(file) as object) };
  const message = findFault(fields);
  if (message) throw InputError.of([{ file, severity: 'error', message }]);
  return fields as unknown as Lock;
}

function findFault(fields: Record<string, unknown>): string | undefined {
  const { lockVersion } = fields;
  if (typeof lockVersion === 'number' && lockVersion > newestFormat) {
    return `A newer adcp-codegen wrote this lock (format ${lockVersion}). Upgrade the package.`;
  }
  const fault =
    lockVersion === 1 || lockVersion === newestFormat
      ? (faultInPin(fields, '') ?? faultInEarlier(fields))
      : `"lockVersion" must be 1 or ${newestFormat}`;
  return (
    fault && `${fault}. Restore the file from git, or delete it and run \`adcp-codegen sync\`.`
  );
}

function faultInPin(fields: Record<string, unknown>, prefix: string): string | undefined {
  for (const [key, { form, optional }] of Object.entries(fieldRules)) {
    const value = fields[key];
    if (value === undefined && optional) continue;
    if (typeof value !== 'string' || !form.test(value)) {
      return `"${prefix}${key}" is ${value === undefined ? 'missing' : 'malformed'}`;
    }
  }
  return undefined;
}

function faultInEarlier({ earlier = [], version }: Record<string, unknown>): string | undefined {
  if (!Array.isArray(earlier)) return '"earlier" is not a list';
  const releases = new Set<string | undefined>();
  for (const [index, pin] of (earlier as Pin[]).entries()) {
    const fault = faultInPin({ ...pin }, `earlier[${index}].`);
    if (fault) return fault;
    if (!isEarlier(pin.version, version as string) || releases.has(releaseName(pin.version))) {
      return `"earlier[${index}].version" is not one more release before ${String(version)}`;
    }
    releases.add(releaseName(pin.version));
  }
  return undefined;
}

/** The spec that this package was released with. */
export function defaultLock(): Lock {
  const file = join(packageRoot, 'schemas/lock.json');
  const lock = readLock(file);
  if (!lock) throw new InputError(`${file} is missing. Name a version or a source to sync.`);
  return lock;
}

export function lockText(lock: Lock): string {
  return `${JSON.stringify(lock, null, 2)}\n`;
}

export function describeLock({ version, source, earlier = [] }: Lock): string {
  const others = earlier.map((pin) => pin.version).join(' and ');
  return version ? `AdCP ${version}${others && ` (with ${others})`}` : source;
}
