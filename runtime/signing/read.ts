import { componentValues, headerValues, requiredComponents } from './components.js';
import { CLOCK_SKEW_SECONDS, MAX_VALID_SECONDS, MIN_NONCE_BYTES } from './profile.js';
import { type HttpMessage, SignatureError, type SigningProfile } from './profile.js';
import { type Algorithm, algorithms, parseDictionary, parseSignatureInput } from './rfc9421.js';
import { signatureBase, type SignatureInput } from './rfc9421.js';

/** A signature that is well formed and current. Nothing is known yet of who made it. */
export interface Signature {
  keyId: string;
  algorithm: Algorithm;
  nonce: string;
  expires: number;
  bytes: Buffer;
  /** Missing if the message lacks a covered header. */
  base: Buffer | undefined;
  /** What the body must hash to, if the signature covers it. */
  digest: Buffer | undefined;
}

const PARAMETER_TYPES = {
  created: 'number',
  expires: 'number',
  nonce: 'string',
  keyid: 'string',
  alg: 'string',
  tag: 'string',
};
type AdcpParameters = Record<'created' | 'expires', number> &
  Record<'nonce' | 'keyid' | 'alg' | 'tag', string>;

const BASE64 = /^:((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?):$/;
/** A value that mixes the two alphabets could be read in two ways. */
const EITHER_ALPHABET = /^:([\w-]*|[A-Za-z\d+/]*={0,2}):$/;

/** Steps 1 to 6 of AdCP's verifier checklist, whose order decides the error code. */
export function readSignature(
  message: HttpMessage,
  profile: SigningProfile,
  nowSeconds: number,
): Signature {
  const refusal = (fault: string) => new SignatureError(profile, `signature_${fault}`);
  const parsed = parseHeaders(headerValues(message), profile);
  if (!parsed) throw refusal('header_malformed');
  const { input, bytes, digest } = parsed;
  // A host must be sent as punycode. Before 3.2 that fault has the code of a bad header.
  const isAscii = /^[!-~]*$/.test(message.url);
  if (!isAscii && profile.encoding === 'base64url') throw refusal('header_malformed');
  const values = isAscii && componentValues(message);
  if (!values) throw new SignatureError(profile, 'target_uri_malformed');

  if (Object.keys(PARAMETER_TYPES).some((name) => input.parameters[name] === undefined)) {
    throw refusal('params_incomplete');
  }
  const { created, expires, nonce, keyid, alg, tag } = input.parameters as AdcpParameters;
  if (tag !== profile.tag) throw refusal('tag_invalid');
  if (!Object.hasOwn(algorithms, alg)) throw refusal('alg_not_allowed');
  const isCurrent =
    created <= nowSeconds + CLOCK_SKEW_SECONDS && expires >= nowSeconds - CLOCK_SKEW_SECONDS;
  if (!isCurrent || expires <= created || expires - created > MAX_VALID_SECONDS) {
    throw refusal('window_invalid');
  }
  const hasBody = !['GET', 'HEAD', 'DELETE'].includes(values.get('@method')!);
  const required = requiredComponents(hasBody, profile.contentDigest === 'required');
  if (!required.every((name) => input.components.includes(name))) {
    throw refusal('components_incomplete');
  }
  if (digest && profile.contentDigest === 'forbidden') throw refusal('components_unexpected');
  if (!/^[\w-]+$/.test(nonce) || Buffer.from(nonce, 'base64url').length < MIN_NONCE_BYTES) {
    throw refusal('header_malformed');
  }
  const base = signatureBase(input, values);
  return { keyId: keyid, algorithm: alg as Algorithm, nonce, expires, bytes, base, digest };
}

function parseHeaders(
  headers: ReadonlyMap<string, string>,
  { encoding }: SigningProfile,
): { input: SignatureInput; bytes: Buffer; digest?: Buffer } | undefined {
  const members = (name: string) => parseDictionary(headers.get(name) ?? '');
  const decode = (value = '') => {
    const text = (encoding === 'base64' ? BASE64 : EITHER_ALPHABET).exec(value)?.[1];
    return text === undefined ? undefined : Buffer.from(text, 'base64');
  };
  // One signature counts, and any others are ignored.
  const inputs = members('signature-input');
  const [label = ''] = inputs?.has('sig1') ? ['sig1'] : (inputs?.keys() ?? []);
  const input = parseSignatureInput(inputs?.get(label) ?? '');
  const bytes = decode(members('signature')?.get(label));
  if (!input || !bytes) return undefined;

  const isMistyped = Object.entries(PARAMETER_TYPES).some(
    ([name, type]) => name in input.parameters && typeof input.parameters[name] !== type,
  );
  const hasTwoTypes = /^[^"]*,/.test(headers.get('content-type') ?? '');
  if (isMistyped || hasTwoTypes) return undefined;
  if (!input.components.includes('content-digest')) return { input, bytes };
  const digest = decode(members('content-digest')?.get('sha-256'));
  return digest && { input, bytes, digest };
}
