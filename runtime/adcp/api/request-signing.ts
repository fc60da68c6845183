import type { KeySource } from '../../signing/agent-keys.js';

export type BuyerKeys = KeySource & {
  /** Ids of keys to refuse, beside those on the buyer's own revocation list. */
  revokedKeys?: readonly string[];
};

export interface RequestSigningOptions {
  /** `ADCP_REQUEST_SIGNING` wins. Default: `off`, which ignores signatures. */
  mode?: 'off' | 'accepted' | 'required';
  /** By caller id. `ADCP_BUYER_KEYS` adds to these. */
  buyers?: Readonly<Record<string, BuyerKeys>>;
  /** The tools and JSON-RPC methods that `required` applies to. Default: the mutating tools. */
  requiredFor?: readonly string[];
  /** Those on which a failed signature is only logged, if the caller has a valid API key. */
  warnFor?: readonly string[];
  /** Lets a valid API key stand in for a required signature, while buyers move over. */
  allowBearer?: boolean;
  /** Whose encoding to demand. Default: the oldest release that is served. 3.1 takes both. */
  profile?: '3.1' | '3.2';
  /** Whether a signature must cover the body. Default: `required`, the only choice in 3.2. */
  contentDigest?: 'required' | 'either' | 'forbidden';
  /** How many signatures of one key may be live, each for up to 7 minutes. Default 1,000,000. */
  maxNoncesPerKey?: number;
}
