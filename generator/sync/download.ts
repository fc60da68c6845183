import { InputError } from '../problems.js';
import { during } from '../progress.js';
import { formatBytes, meter } from './limits.js';

const stallSeconds = 30;

/** Resolves to `undefined` when the server has no such file. */
export async function download(url: URL): Promise<Buffer | undefined> {
  const abort = new AbortController();
  const stall = setTimeout(
    () => abort.abort(new Error(`nothing arrived for ${stallSeconds} seconds`)),
    stallSeconds * 1000,
  );
  try {
    // A transfer that is unzipped on arrival would not match its checksum.
    const headers = { 'accept-encoding': 'identity' };
    const response = await fetch(url, { headers, signal: abort.signal });
    // Object stores answer 403 for a missing file.
    if (response.status === 404 || response.status === 403) return undefined;
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await readBody(response, describeUrl(url), () => stall.refresh());
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message, cause } = error as Error;
    const reason = (cause instanceof Error && cause.message) || message;
    throw new InputError(`Could not download ${describeUrl(url)}: ${reason}.`);
  } finally {
    clearTimeout(stall);
    abort.abort();
  }
}

/** Leaves out the query, which may hold a token. */
export function describeUrl(url: URL): string {
  return url.origin + url.pathname;
}

async function readBody(response: Response, label: string, onChunk: () => void): Promise<Buffer> {
  const declared = Number(response.headers.get('content-length'));
  meter('archiveBytes', label)(declared);
  const count = meter('archiveBytes', label);
  const total = declared ? ` of ${formatBytes(declared)}` : '';
  const chunks: Uint8Array[] = [];
  let received = 0;
  await during('Downloading', async (show) => {
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      count(chunk.length);
      chunks.push(chunk);
      show(formatBytes((received += chunk.length)) + total);
      onChunk();
    }
  });
  return Buffer.concat(chunks);
}
