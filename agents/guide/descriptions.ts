/** Small valid values for the shapes that models get wrong. The tests send each of them. */
export const examples = {
  account: { brand: { domain: 'brand.example' }, operator: 'agency.example' },
  targeting: {
    geo_countries: ['US'],
    frequency_cap: { max_impressions: 3, per: 'devices', window: { interval: 1, unit: 'days' } },
  },
  creative: {
    creative_id: 'banner_1',
    name: 'Banner',
    format_kind: 'image',
    assets: {
      image_main: {
        asset_type: 'image',
        url: 'https://cdn.example/a.png',
        width: 300,
        height: 250,
      },
      landing_page_url: { asset_type: 'url', url: 'https://brand.example' },
    },
  },
};

const json = JSON.stringify;

/** What the text must know of the seller. */
export interface Facts {
  /** Whether a dimension of targeting that an update does not name is kept. */
  mergesTargeting: boolean;
  /** Whether the example of targeting is one that the seller takes. */
  takesExample: boolean;
}

/** The order of calls. Each line is said if its tool is served. */
export const STEPS = {
  get_products:
    'Find products with get_products. It gives the product_id, pricing_option_id, prices, minimum spend and formats.',
  sync_creatives: 'Upload the ads with sync_creatives.',
  create_media_buy:
    'Order once with create_media_buy, naming the ads in creative_assignments. Put guaranteed and other products in separate orders, unless all should wait for approval.',
  get_task_status:
    'A reply with status "submitted" waits for the staff. Never order it again: poll get_task_status. To withdraw it, call update_media_buy with its task_id as media_buy_id, and canceled: true.',
  update_media_buy: 'Change, pause or cancel with update_media_buy.',
  get_media_buy_delivery:
    'Read state with get_media_buys, and results with get_media_buy_delivery.',
  buy_products:
    'list_products, buy_products and control_media_buy do the same in newer words, and the proposal tools negotiate. Use one way for each order.',
  activate_signal: 'For audiences, call get_signals and then activate_signal.',
};

export const OPENING = `This AdCP agent sells advertising. Give the same account in every call: the advertiser's and your own domain, as in ${json(examples.account)}. It is made on first use. Leave out fields that you do not need, rather than sending null.`;

export function descriptionsOf({ mergesTargeting, takesExample }: Facts): Record<string, string> {
  const targeting = mergesTargeting
    ? 'In targeting_overlay, each dimension that you send replaces that one, and null removes it.'
    : 'A targeting_overlay REPLACES all of the old one: resend what should stay.';
  return {
    get_adcp_capabilities: 'Says which AdCP versions, targeting and billing this agent supports.',
    get_products:
      'Finds products for sale. Use buying_mode "brief" with a brief to have them ranked, or "wholesale" with no brief for all. With filters.start_date and end_date, what is sold out is left out, and forecast says what is left.',
    list_creative_formats:
      'Lists the formats of ads, with the assets that each takes. A product has the same in format_options.',
    create_media_buy: `Places an order, which spends money. Each package buys one product at one of its prices; budget is in that price's currency, and an auction needs a bid_price at or above floor_price. It runs once it has an approved creative. If the reply is "submitted", it waits for approval: do not order again.${takesExample ? ` A targeting_overlay: ${json(examples.targeting)}` : ''}`,
    update_media_buy: `Changes, pauses, resumes or cancels a buy. Send only what changes: other fields and packages stay. ${targeting} creative_assignments and creatives each replace the package's list. Canceling is final, and a guarantee may cost a fee. To withdraw an order that waits, give its task_id as media_buy_id, with canceled: true.`,
    sync_creatives: `Adds ads to the account's library, or replaces whole those with the same creative_id. assignments adds them to packages that exist. Key the assets by the slots of a product's format_options. Read each result's action and status. A creative: ${json(examples.creative)}`,
    list_creatives: "Lists the library's creatives, with their review status and packages.",
    get_media_buys:
      'Reads buys: status, revision, packages, targeting, creative approvals and the actions that are open. Give media_buy_ids or status_filter, or you get only active ones. An order that waits is in list_tasks.',
    get_media_buy_delivery:
      'Reports impressions, clicks and spend. Leave out the dates for the whole flight. end_date is excluded, so one day ends on the next.',
    provide_performance_feedback:
      'Tells the seller how a buy performed for you. A performance_index of 1 is as expected.',
    sync_accounts:
      'Sets up accounts and their billing, and shows whether each is active. Optional, since the first order makes one. A setting that you leave out stays.',
    list_accounts: 'Lists your accounts, with their ids and status.',
    sync_governance:
      "Replaces an account's governance agents. Its orders then need their token in governance_context.",
    get_task_status:
      'Says whether a submitted request is done. With include_result, a completed order gives its media_buy_id and packages.',
    list_tasks: 'Lists your submitted requests. Look here before you repeat an order.',
    list_products:
      'Lists offers, with the feed_version that buy_products needs. Give the account that will buy.',
    buy_products:
      'Places an order for offers from list_products, which spends money. If the reply is "submitted", do not order again.',
    control_media_buy: `Pauses, resumes or cancels a buy, or changes its budgets, bids or targeting. It needs the latest revision. Send only what changes. ${targeting}`,
    request_proposals: 'Asks for a draft plan for a brief. Nothing is bought.',
    refine_proposals:
      'Revises a proposal, or finalizes it to hold its prices and inventory. Each gives a new proposal_id.',
    accept_proposal: 'Buys a finalized proposal, which spends money. Give its terms_digest.',
    decline_proposals: 'Turns down proposals, and frees what they hold.',
  };
}
