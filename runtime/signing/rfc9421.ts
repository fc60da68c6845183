// HTTP message signatures (RFC 9421) and digests (RFC 9530). Nothing here knows AdCP.
import { createHash, type KeyObject, sign, verify } from 'node:crypto';

export type Parameters = Record<string, string | number>;

export interface SignatureInput {
  components: string[];
  parameters: Parameters;
  /** As it was sent, since these very bytes are signed. */
  text: string;
}

export const algorithms = {
  ed25519: { hash: null, alg: 'EdDSA', kty: 'OKP', crv: 'Ed25519' },
  'ecdsa-p256-sha256': { hash: 'sha256', alg: 'ES256', kty: 'EC', crv: 'P-256' },
} as const;

export type Algorithm = keyof typeof algorithms;

export function algorithmOf(curve: unknown): Algorithm | undefined {
  return (Object.keys(algorithms) as Algorithm[]).find((name) => algorithms[name].crv === curve);
}

const KEY = String.raw`[a-z*][a-z\d_.*-]*`;
const STRING = String.raw`"(?:[ !#-[\]-~]|\\["\\])*"`;
const MEMBER = new RegExp(String.raw`(${KEY})=((?:${STRING}|[^",])+)(?:,[ \t]*(?!$)|$)`, 'gy');
const PARAMETER = new RegExp(String.raw`; *(${KEY})=(${STRING}|-?\d{1,15})`, 'gy');
const COMPONENTS = /^\( *((?:"@?[a-z\d_.-]+"(?: +|(?=\))))*)\)/;

/**
 * The `name=value` pairs that make up all of `text`, or `undefined`. Libraries for RFC 8941 let a
 * repeated name win in silence, which a verifier must refuse.
 */
function readPairs(text: string, pair: RegExp): Map<string, string> | undefined {
  const matches = [...text.matchAll(pair)];
  const pairs = new Map(matches.map(([, name, value]) => [name!, value!.trim()]));
  const length = matches.reduce((sum, [match]) => sum + match.length, 0);
  return length === text.length && pairs.size === matches.length ? pairs : undefined;
}

export function parseDictionary(header: string): Map<string, string> | undefined {
  return readPairs(header.trim(), MEMBER);
}

export function parseSignatureInput(text: string): SignatureInput | undefined {
  const [list, names = ''] = COMPONENTS.exec(text) ?? [];
  const pairs = list === undefined ? undefined : readPairs(text.slice(list.length), PARAMETER);
  const components = names.match(/[^" ]+/g) ?? [];
  if (!pairs || new Set(components).size < components.length) return undefined;
  const parameters = [...pairs].map(([name, value]) => [
    name,
    value.startsWith('"') ? (JSON.parse(value) as string) : Number(value),
  ]);
  return { components, parameters: Object.fromEntries(parameters) as Parameters, text };
}

export function signatureInput(components: string[], parameters: Parameters): SignatureInput {
  const list = components.map((name) => `"${name}"`).join(' ');
  const pairs = Object.entries(parameters).map(
    ([key, value]) => `;${key}=${JSON.stringify(value)}`,
  );
  return { components, parameters, text: `(${list})${pairs.join('')}` };
}

/** The bytes that are signed, or `undefined` if a covered component has no value. */
export function signatureBase(
  { components, text }: SignatureInput,
  values: ReadonlyMap<string, string>,
): Buffer | undefined {
  if (!components.every((name) => values.has(name))) return undefined;
  const lines = components.map((name) => `"${name}": ${values.get(name)}\n`);
  return Buffer.from(`${lines.join('')}"@signature-params": ${text}`);
}

export function signBytes(algorithm: Algorithm, bytes: Buffer, key: KeyObject): Buffer {
  return sign(algorithms[algorithm].hash, bytes, { key, dsaEncoding: 'ieee-p1363' });
}

export function isSignedBy(algorithm: Algorithm, bytes: Buffer, signature: Buffer, key: KeyObject) {
  return verify(algorithms[algorithm].hash, bytes, { key, dsaEncoding: 'ieee-p1363' }, signature);
}

export function sha256(body: string | Uint8Array): Buffer {
  return createHash('sha256').update(body).digest();
}
