// What buyers and staff do, on every route and release.
import { bearer, brand, keyed, type Outcome } from '../../load/buyer.js';
import { REFUSED_LANGUAGE } from './ad-server.js';
import { type Buy, DAY_MS, isOver, OPEN, type Oracle, SLOT, type Terms, VOLUME } from './oracle.js';

interface Proposal {
  proposal_id: string;
  terms_digest: string;
}

/** The fields of any reply that a move reads. */
export interface Reply {
  media_buy_id?: string;
  task_id?: string;
  feed_version?: string;
  proposals?: Proposal[];
  results?: { proposal?: Proposal; proposals?: Proposal[] }[];
}

export interface Table {
  oracle: Oracle;
  /** As they were when the round began. */
  buys: Buy[];
  waiting: Map<string, Terms>;
  drafts: { buyer: string; draft: Proposal }[];
  /** The buys whose reports go to `reportsUrl`. */
  subscribed: Set<string>;
  reportsUrl: string;
  send(buyer: string, tool: string, request: object): Promise<Outcome<Reply>>;
  operator(...words: string[]): Promise<string>;
}

const PINS = [{ adcp_major_version: 3 }, { adcp_version: '3.1' }, {}];
const today = Math.floor(Date.now() / DAY_MS) * DAY_MS;
const day = (offset: number) => new Date(today + offset * DAY_MS).toISOString();
const shifted = (time: string, days: number) =>
  new Date(Date.parse(time) + days * DAY_MS).toISOString();

/** Makes one move, which `random` chooses. */
export async function play(table: Table, buyer: string, random: () => number): Promise<void> {
  const upTo = (count: number) => Math.floor(random() * count);
  const oneOf = <Item>(items: Item[]): Item | undefined => items[upTo(items.length)];
  const running = table.buys.filter((buy) => buy.buyer === buyer && !isOver(buy));
  const creative_assignments = [{ creative_id: 'a' }];
  const reporting_webhook = {
    url: table.reportsUrl,
    authentication: bearer,
    reporting_frequency: 'daily',
  };

  async function ask(tool: string, fields: object, terms: Terms = {}) {
    const reply = await table.send(buyer, tool, keyed(fields));
    if (reply.task_id) table.waiting.set(reply.task_id, terms);
    return reply;
  }

  async function order(items: { budget: number }[], flight: Terms, terms?: Terms) {
    const common = { ...flight, reporting_webhook };
    let reply;
    if (random() < 0.6) {
      const packages = items.map((item) => ({ ...item, creative_assignments }));
      reply = await ask('create_media_buy', { ...oneOf(PINS), ...common, brand, packages }, terms);
    } else {
      const { feed_version } = await table.send(buyer, 'list_products', {
        account: keyed({}).account,
      });
      reply = await ask('buy_products', { ...common, feed_version, purchases: items }, terms);
    }
    if (reply.media_buy_id) table.subscribed.add(reply.media_buy_id);
  }

  const refine = async (proposal_id: string, fields: object) => {
    const refinements = [{ proposal_id, action: 'revise', ...fields }];
    return (await ask('refine_proposals', { account: undefined, refinements })).results?.[0];
  };
  async function accept(draft: Proposal | undefined, terms?: Terms) {
    const final = draft && (await refine(draft.proposal_id, { action: 'finalize' }))?.proposal;
    if (!final) return;
    const { proposal_id, terms_digest: proposal_terms_digest } = final;
    await ask('accept_proposal', { proposal_id, proposal_terms_digest }, terms);
  }

  async function change(
    choose: (item: Buy['packages'][number]) => Terms & Record<string, unknown>,
  ) {
    const guaranteed = running.filter((each) => each.packages[0]!.product_id !== OPEN.product_id);
    const buy = oneOf(random() < 0.4 && guaranteed.length > 0 ? guaranteed : running);
    const item = buy && oneOf(buy.packages.filter((each) => !each.canceled));
    if (!item) return;
    const { media_buy_id, revision } = buy;
    const { start_time, end_time, ...fields } = choose(item);
    const terms = { start_time, end_time, budget: fields.budget };
    const packages = [{ package_id: item.package_id, ...fields }];
    if (start_time ?? end_time) {
      await ask('update_media_buy', { ...oneOf(PINS), media_buy_id, start_time, end_time }, terms);
    } else if (random() < 0.6) {
      await ask('update_media_buy', { ...oneOf(PINS), media_buy_id, packages }, terms);
    } else await ask('control_media_buy', { media_buy_id, revision, packages }, terms);
  }

  const moves: [weight: number, () => Promise<unknown>][] = [
    [
      4,
      () => {
        const items = [0, 1].slice(upTo(2)).map(() => ({ ...OPEN, budget: 1000 * (1 + upTo(4)) }));
        return order(items, { start_time: 'asap', end_time: day(10) });
      },
    ],
    [
      4,
      () => {
        const start = 2 + upTo(8);
        const flight = { start_time: day(start), end_time: day(start + 1 + upTo(3)) };
        const budget = 500 * (2 + upTo(4));
        return order([{ ...oneOf([SLOT, VOLUME]), budget }], flight, { ...flight, budget });
      },
    ],
    [
      1,
      async () => {
        const criteria = { product_ids: [OPEN.product_id] };
        const { proposals } = await ask('request_proposals', {
          brief: 'Spend USD 2,000.',
          criteria,
        });
        if (proposals?.[0]) table.drafts.push({ buyer, draft: proposals[0] });
      },
    ],
    [
      1,
      async () => {
        const index = table.drafts.findIndex((each) => each.buyer === buyer);
        if (index >= 0) await accept(table.drafts.splice(index, 1)[0]!.draft);
      },
    ],
    [
      2,
      async () => {
        const buy = oneOf(running.filter((each) => each.accepted_proposal_id));
        if (!buy) return;
        const budget = buy.packages.reduce((sum, item) => sum + item.budget, 500);
        const constraints = { total_budget: { min: budget, max: budget, currency: 'USD' } };
        await accept((await refine(buy.accepted_proposal_id!, { constraints }))?.proposals?.[0], {
          budget,
        });
      },
    ],
    [4, () => change(({ budget }) => ({ budget: budget + 500 * (1 + upTo(6)) }))],
    [2, () => change(({ budget }) => ({ budget: Math.max(500, budget - 500) }))],
    [2, () => change(({ end_time }) => ({ end_time: shifted(end_time, oneOf([-1, 1, 2])!) }))],
    [
      1,
      () =>
        change((item) => ({
          start_time: shifted(item.start_time, 2),
          end_time: shifted(item.end_time, 2),
        })),
    ],
    [2, () => change(() => ({ targeting_overlay: { language: [REFUSED_LANGUAGE] } }))],
    [1, () => change(() => ({ paused: random() < 0.5 }))],
    [1, () => change(() => ({ canceled: true }))],
    [
      2,
      async () => {
        const { media_buy_id } = oneOf(running) ?? {};
        if (media_buy_id)
          await ask('update_media_buy', { ...oneOf(PINS), media_buy_id, canceled: true });
      },
    ],
    [
      5,
      async () => {
        const [taskId, terms] = oneOf([...table.waiting]) ?? [];
        if (!taskId) return;
        table.waiting.delete(taskId);
        if (random() < 0.15) return table.operator('reject', taskId, 'No.');
        const id = /^Approved.*(mb_\w+)/.exec(await table.operator('approve', taskId))?.[1];
        return id && table.oracle.noteApproval(id, terms!);
      },
    ],
  ];
  await oneOf(moves.flatMap(([weight, move]) => Array.from({ length: weight }, () => move)))!();
}
