import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJsonFile } from '../load/files/json-file.js';
import { packageRoot } from '../package-root.js';
import { InputError } from '../problems.js';

export const lockVersion = 1;

/** Says where a schema tree comes from and what it must hold. */
export interface Lock {
  lockVersion: typeof lockVersion;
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

const fieldRules: Record<Exclude<keyof Lock, 'lockVersion'>, { form: RegExp; optional?: true }> = {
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
  const repair = 'Restore the file from git, or delete it and run `adcp-codegen sync`.';
  if (typeof fields.lockVersion === 'number' && fields.lockVersion > lockVersion) {
    return `A newer adcp-codegen wrote this lock (format ${fields.lockVersion}). Upgrade the package.`;
  }
  if (fields.lockVersion !== lockVersion) return `"lockVersion" must be ${lockVersion}. ${repair}`;
  for (const [key, { form, optional }] of Object.entries(fieldRules)) {
    const value = fields[key];
    if (value === undefined && optional) continue;
    if (typeof value !== 'string' || !form.test(value)) {
      return `"${key}" is ${value === undefined ? 'missing' : 'malformed'}. ${repair}`;
    }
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

export function describeLock({ version, source }: Lock): string {
  return version ? `AdCP ${version}` : source;
}
