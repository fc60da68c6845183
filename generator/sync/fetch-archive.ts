import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { InputError } from '../problems.js';
import { describeUrl, download } from './download.js';
import { meter } from './limits.js';
import { report } from '../progress.js';
import { officialBase } from './source.js';

export async function downloadArchive(address: string): Promise<Buffer> {
  const isOfficial = address.startsWith(`${officialBase}/`);
  const mirror = isOfficial && process.env.ADCP_PROTOCOL_URL?.replace(/\/+$/, '');
  const url = parseUrl(mirror ? mirror + address.slice(officialBase.length) : address);
  const checksumUrl = new URL(url);
  checksumUrl.pathname += '.sha256';
  const label = describeUrl(url);

  report(`Downloading ${label}`);
  const archive = await download(url);
  if (!archive) throw new InputError(`Could not download ${label}: the server has no such file.`);
  const checksum = await download(checksumUrl);
  if (checksum) verify(archive, checksum, label);
  else if (isOfficial)
    throw new InputError(`${label}.sha256 is missing, so the archive cannot be checked.`);
  else report(`There is no ${label}.sha256 to check it against.`);
  return archive;
}

export function readLocalArchive(file: string): Buffer {
  meter('archiveBytes', file)(statSync(file).size);
  const archive = readFileSync(file);
  if (existsSync(`${file}.sha256`)) verify(archive, readFileSync(`${file}.sha256`), file);
  return archive;
}

function parseUrl(address: string): URL {
  if (!URL.canParse(address)) throw new InputError(`"${address}" is not a URL.`);
  const url = new URL(address);
  if (url.username || url.password) {
    throw new InputError(
      `${describeUrl(url)} is given with a password, which the lock would make public. ` +
        'Download the archive yourself and pass the file to --from.',
    );
  }
  return url;
}

function verify(archive: Buffer, checksumFile: Buffer, label: string): void {
  const expected = /\b[\da-f]{64}\b/i.exec(checksumFile.toString())?.[0].toLowerCase();
  if (!expected) throw new InputError(`${label}.sha256 holds no SHA-256 checksum.`);
  const actual = createHash('sha256').update(archive).digest('hex');
  if (actual !== expected) {
    throw new InputError(
      `${label} does not match its checksum: expected ${expected}, got ${actual}.`,
    );
  }
}
