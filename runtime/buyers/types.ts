export interface Buyer {
  /** Its name, which is `caller.id` in its calls. */
  id: string;
  isSuspended: boolean;
  /** Its credentials were revoked, and it has been given none since. */
  isRevoked: boolean;
  /** How many of its keys work, counting those in `ADCP_API_KEYS`. */
  keys: number;
  /** Whom the staff say it acts for. `*` is anyone. */
  operators: string[];
  /** The `sub` of each OAuth user who is this buyer. */
  subjects: string[];
}

/** Someone who has signed in by OAuth, and whom the staff have not yet linked to a buyer. */
export interface WaitingSubject {
  subject: string;
  /** The e-mail address or name in the token. Its owner may have chosen it. */
  label?: string;
  firstSeenAt: number;
}

/** Each change joins the transaction that it is made in, and reaches every replica within 5 s. */
export interface Buyers {
  list(): Promise<Buyer[]>;
  find(name: string): Promise<Buyer | undefined>;
  /** Makes a buyer with no key, unless it exists. */
  add(name: string): Promise<void>;
  /** Returns a new key, for a new buyer or an old one. Only its digest is kept. */
  addKey(name: string): Promise<string>;
  /** Ends its keys for good, those in `ADCP_API_KEYS` too, and unlinks its OAuth subjects. */
  revoke(name: string): Promise<void>;
  suspend(name: string): Promise<void>;
  /** Lifts a suspension. If there is none, lets signatures and `authenticate` name it again. */
  activate(name: string): Promise<void>;
  /** Vouches that the buyer acts for this operator's domain, or with `*` for any. */
  allow(name: string, operator: string): Promise<void>;
  link(name: string, subject: string): Promise<void>;
  waitingSubjects(): Promise<WaitingSubject[]>;
  /** Forgets a subject, whether it waits or is linked. */
  unlink(subject: string): Promise<void>;
  /** From memory, so up to 3 s old. Await `refresh()` first where that matters. */
  mayActFor(name: string, operator: string): boolean;
  /** For any operator at all. Also from memory. */
  isVouchedFor(name: string): boolean;
  /** Reads the records again. Call it outside a transaction. */
  refresh(): Promise<void>;
  /** From the database, so it holds inside a transaction. */
  isSuspended(name: string): Promise<boolean>;
}
