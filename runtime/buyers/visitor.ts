import type { Caller } from '../dispatch/types.js';

/** An OAuth user whom nobody has linked to a buyer. */
export class Visitor implements Caller {
  /** No name in `ADCP_API_KEYS` or from `buyer add` has a colon, so this is never a buyer's. */
  readonly id: string;
  readonly subject: string;
  readonly label: string | undefined;

  constructor(subject: string, label: string | undefined) {
    this.id = `oauth:${subject}`;
    this.subject = subject;
    this.label = label;
  }
}
