// What an operator publishes so that its agents' signatures can be checked.
import { isRecord } from '../json.js';

export const BRAND_PATH = '/.well-known/brand.json';
export const KEYS_PATH = '/.well-known/jwks.json';

/** Fetches an address that a stranger may have named, so it must filter it and follow no redirect. */
export type Get = (url: string) => Promise<Response>;
export type Document = Record<string, unknown>;

export function isAbsent({ status }: Response): boolean {
  return status === 404 || status === 410;
}

export async function readDocument(url: string, response: Response): Promise<Document> {
  const document: unknown = response.ok && (await response.json());
  if (isRecord(document)) return document;
  throw new Error(`${url} gave ${response.status} and no JSON object.`);
}

/** A brand.json, and the agents of its house and all its brands. */
export async function fetchBrand(get: Get, url: string) {
  let brand = await readDocument(url, await get(url));
  // The spec allows one such pointer, and no chain of them.
  const { authoritative_location: location, house } = brand;
  const moved = typeof house === 'string' ? `https://${house}${BRAND_PATH}` : location;
  if (typeof moved === 'string') brand = await readDocument(moved, await get(moved));
  const owners = [brand, brand['house'], brand['brands']].flat().filter(isRecord);
  return { brand, agents: owners.flatMap((owner) => owner['agents']).filter(isRecord) };
}

/** Where the keys of an entry in `agents` are. */
export function keysUrlOf({ url, jwks_uri: named }: Document): string {
  return typeof named === 'string' ? named : (URL.parse(KEYS_PATH, String(url))?.href ?? '');
}

export async function fetchKeys(get: Get, url: string): Promise<Document[]> {
  const { keys } = await readDocument(url, await get(url));
  if (!Array.isArray(keys)) throw new Error(`${url} has no list of keys.`);
  return keys.filter(isRecord);
}
