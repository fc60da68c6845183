import type { CreativeAsset, CreativeStatus, FormatId } from '../spec/index.js';

export interface Creative {
  asset: CreativeAsset;
  /** For a creative in the canonical shape: the named formats that it fits. */
  fits?: NamedFit[];
  status: CreativeStatus;
  rejectionReason?: string;
  createdAt: string;
  updatedAt: string;
}

export interface NamedFit {
  format_id: FormatId;
  /** The assets that the format keys differently. */
  keys: [sent: string, declared: string][];
}

/** What your review makes of a creative that has passed the automatic checks. */
export type Verdict = 'approve' | 'hold' | { reject: string };
