import type { CreativeAsset } from '../../types/core/creative-asset.js';
import type { CreativeStatus } from '../../types/enums/creative-status.js';

export interface Creative {
  asset: CreativeAsset;
  status: CreativeStatus;
  rejectionReason?: string;
  createdAt: string;
  updatedAt: string;
}

/** What your review makes of a creative that has passed the automatic checks. */
export type Verdict = 'approve' | 'hold' | { reject: string };
