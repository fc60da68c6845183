import type { OutboxContext } from 'adcp-codegen/runtime';
import { isSimulated } from '../ad-server/choose.js';
import { within } from '../base/http-adapter.js';
import type { Period } from '../model/ad-server.js';
import type { MediaBuy } from '../model/buy.js';
import { type Asker, readDelivery, type Reading } from './read.js';

export const BUYS_PER_CALL = 100;
const CALLS_PER_BUYER = 4;
/** Jobs that fall due together start within this time of each other. */
const GATHER_MS = 25;

interface Batch {
  key: string;
  buys: MediaBuy[];
  reading: Promise<Reading>;
  start(): void;
}

/** Joins the questions of jobs that run at the same time, so that one call answers many. */
export class Batches {
  readonly #timeoutMs: number;
  readonly #byBuyer = new Map<string, { running: number; waiting: Batch[] }>();

  constructor(timeoutMs: number) {
    this.#timeoutMs = timeoutMs;
  }

  /** Without a period, the buy's whole life. */
  read(seller: OutboxContext & Asker, buy: MediaBuy, period?: Period): Promise<Reading> {
    const lateFrom = period ? 'end' : 'start';
    if (isSimulated(buy, seller))
      return readDelivery(seller, [buy], { signal: seller.signal, period });
    const lane = this.#byBuyer.get(buy.callerId) ?? { running: 0, waiting: [] };
    this.#byBuyer.set(buy.callerId, lane);
    const key = `${period?.start} ${period?.end}`;
    const open = lane.waiting.find((each) => each.key === key && each.buys.length < BUYS_PER_CALL);
    if (open) {
      open.buys.push(buy);
      return open.reading;
    }

    const buys = [buy];
    const startNext = () => {
      if (lane.running >= CALLS_PER_BUYER || lane.waiting.length === 0) return;
      lane.running += 1;
      lane.waiting.shift()!.start();
    };
    let start!: () => void;
    const reading = new Promise<void>((resolve) => (start = resolve))
      .then(() =>
        within(this.#timeoutMs, seller.signal, (signal) =>
          readDelivery(seller, buys, { signal, period, lateFrom }),
        ),
      )
      .catch((err: unknown) => {
        seller.log.warn({ err, buys: buys.length }, 'The ad server gave no report');
        throw err;
      })
      .finally(() => {
        lane.running -= 1;
        startNext();
      });
    lane.waiting.push({ key, buys, reading, start });
    setTimeout(startNext, GATHER_MS);
    return reading;
  }
}
