// What must hold of a seller, judged from what its buyers, staff and ad server have seen. It uses
// none of the core's code, and none of its tables.

export const DAY_MS = 86_400_000;
export const CREDIT_LIMIT = 20_000;
export const SLOT = { product_id: 'takeover', pricing_option_id: 'fixed' };
export const VOLUME = { product_id: 'homepage_display', pricing_option_id: 'fixed' };
export const OPEN = { product_id: 'run_of_site_display', pricing_option_id: 'fixed' };
export const GUARANTEED_CPM = 10;
export const DAILY_IMPRESSIONS = 250_000;

export interface Package {
  package_id: string;
  product_id: string;
  budget: number;
  start_time: string;
  end_time: string;
  canceled?: boolean;
}

export interface Buy {
  buyer: string;
  media_buy_id: string;
  revision: number;
  status: string;
  accepted_proposal_id?: string;
  packages: Package[];
}

/** The most that a request asks for its one guaranteed package. */
export type Terms = Partial<Pick<Package, 'budget' | 'start_time' | 'end_time'>>;

export interface Report {
  notification_type: string;
  sequence_number: number;
  reporting_period: { start: string };
  media_buy_deliveries: { media_buy_id: string; totals: { spend: number } }[];
}

export type Promised = 'capacity' | 'credit' | 'approval' | 'price' | 'reports';
export type Fault = [Promised, string];

export const isOver = (buy: { status: string }) =>
  ['canceled', 'rejected', 'completed'].includes(buy.status);
const openIn = (buy: Buy) => buy.packages.filter((item) => !isOver(buy) && !item.canceled);
const total = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const ms = (time: string | undefined) => Date.parse(time ?? '');

export class Oracle {
  /** Of the open product. `Infinity` while it is not on sale. */
  price = 0;
  readonly reports: Report[] = [];
  readonly #approved = new Map<string, Terms[]>();
  readonly #highestBudgets = new Map<string, number>();
  readonly #sales: { id: string; price: number }[] = [];
  readonly #adServer: { spent(id: string): number; prices: Map<string, number> };

  constructor(adServer: { spent(id: string): number; prices: Map<string, number> }) {
    this.#adServer = adServer;
  }

  noteApproval(mediaBuyId: string, terms: Terms): void {
    this.#approved.set(mediaBuyId, [...(this.#approved.get(mediaBuyId) ?? []), terms]);
  }

  /** Call it whenever no request is running, and before the price changes. */
  faultsIn(buys: Buy[]): Fault[] {
    return [
      ...this.#oversold(buys),
      ...this.#pastCredit(buys),
      ...this.#unapproved(buys),
      ...this.#underpriced(buys),
    ];
  }

  *#oversold(buys: Buy[]): Generator<Fault> {
    const taken = new Map<string, number>();
    for (const { product_id, budget, start_time, end_time } of buys.flatMap(openIn)) {
      if (product_id === OPEN.product_id) continue;
      const days = (ms(end_time) - ms(start_time)) / DAY_MS;
      const daily = ((budget / GUARANTEED_CPM) * 1000) / days;
      const share = product_id === SLOT.product_id ? 1 : daily / DAILY_IMPRESSIONS;
      for (let day = ms(start_time); day < ms(end_time); day += DAY_MS) {
        const key = `${product_id} on ${new Date(day).toISOString()}`;
        taken.set(key, (taken.get(key) ?? 0) + share);
      }
    }
    for (const [key, share] of taken)
      if (share > 1.000001) yield ['capacity', `${key} is sold ${share} times`];
  }

  *#pastCredit(buys: Buy[]): Generator<Fault> {
    const owedFor = (buy: Buy) =>
      buy.packages.map((item) =>
        openIn(buy).includes(item)
          ? item.budget
          : Math.min(item.budget, this.#adServer.spent(item.package_id)),
      );
    for (const buyer of new Set(buys.map((buy) => buy.buyer))) {
      const owed = total(buys.filter((buy) => buy.buyer === buyer).flatMap(owedFor));
      if (owed > CREDIT_LIMIT) yield ['credit', `${buyer} owes ${owed}`];
    }
  }

  *#unapproved(buys: Buy[]): Generator<Fault> {
    for (const buy of buys) {
      const approved = this.#approved.get(buy.media_buy_id) ?? [];
      for (const item of openIn(buy).filter((each) => each.product_id !== OPEN.product_id)) {
        const isCovered =
          approved.some(({ budget = 0 }) => item.budget <= budget) &&
          approved.some(({ start_time }) => ms(item.start_time) >= ms(start_time)) &&
          approved.some(({ end_time }) => ms(item.end_time) <= ms(end_time));
        if (!isCovered)
          yield [
            'approval',
            `${item.package_id} (${item.budget}, ${item.start_time} to ${item.end_time}) passes ${JSON.stringify(approved)}`,
          ];
      }
    }
  }

  *#underpriced(buys: Buy[]): Generator<Fault> {
    for (const { package_id: id, product_id, budget } of buys.flatMap((buy) => buy.packages)) {
      if (product_id !== OPEN.product_id || budget <= (this.#highestBudgets.get(id) ?? 0)) continue;
      this.#highestBudgets.set(id, budget);
      this.#sales.push({ id, price: this.price });
    }
    for (const { id, price } of this.#sales) {
      const soldAt = this.#adServer.prices.get(id) ?? Infinity;
      if (soldAt < price)
        yield ['price', `${id} took money at ${soldAt}, when the price was ${price}`];
    }
  }

  /** Once every buy is over: its latest report of each period must add up to what was served. */
  *reportFaults(buys: Buy[]): Generator<Fault> {
    const inOrder = this.reports.toSorted((a, b) => a.sequence_number - b.sequence_number);
    for (const { media_buy_id: id, packages } of buys) {
      const own = inOrder.filter((each) => each.media_buy_deliveries[0]!.media_buy_id === id);
      const latest = new Map(own.map((each) => [each.reporting_period.start, each]));
      const told = total(
        [...latest.values()].map((each) => each.media_buy_deliveries[0]!.totals.spend),
      );
      const served = total(packages.map((item) => this.#adServer.spent(item.package_id)));
      const finals = own.filter((each) => each.notification_type === 'final');
      if (new Set(finals.map((each) => each.sequence_number)).size !== 1)
        yield ['reports', `${id} has ${finals.length} final reports`];
      else if (told !== served) yield ['reports', `${id} served ${served}, and reported ${told}`];
    }
  }
}
