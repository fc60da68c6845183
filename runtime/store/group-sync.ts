/** Makes commits durable in groups. All that arrive while a sync is running share the next one. */
export class GroupSync {
  private readonly sync: () => Promise<void>;
  private latest: Promise<void> = Promise.resolve();
  private isLatestWaiting = false;

  constructor(sync: () => Promise<void>) {
    this.sync = sync;
  }

  /** Resolves once a sync that starts after this call has ended. */
  request(): Promise<void> {
    if (!this.isLatestWaiting) {
      this.isLatestWaiting = true;
      this.latest = this.settled().then(() => {
        this.isLatestWaiting = false;
        return this.sync();
      });
    }
    return this.latest;
  }

  /** Waits for the syncs requested so far. A failure is told to those who requested it. */
  settled(): Promise<void> {
    return this.latest.catch(() => {});
  }
}
