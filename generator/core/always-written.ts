const summary = 'revision currency total_budget valid_actions available_actions';
const bookedPackage = 'product_id pricing_option_id budget start_time end_time';

/**
 * The reply fields that the core always writes, although its own spec leaves them optional. A
 * project's spec may require these with no decision. By the path of the object that holds them.
 */
const always: Record<string, string> = {
  accept_proposal: 'media_buy_status confirmed_at',
  buy_products: 'media_buy_status confirmed_at',
  control_media_buy: 'media_buy_status implementation_date affected_package_ids available_actions',
  create_media_buy: `${summary} media_buy_status creative_deadline`,
  'create_media_buy.packages': bookedPackage,
  get_media_buys: 'pagination',
  'get_media_buys.media_buys': `${summary} health impairments start_time end_time creative_deadline created_at updated_at`,
  'get_media_buys.media_buys.packages':
    'product_id budget currency paused creative_approvals start_time end_time',
  get_products: 'products pagination cache_scope',
  list_accounts: 'pagination',
  list_creative_formats: 'pagination',
  'list_creatives.creatives': 'assets',
  'list_creatives.pagination': 'total_count',
  'list_creatives.query_summary': 'sort_applied',
  update_media_buy: `${summary} media_buy_status implementation_date affected_packages`,
  'update_media_buy.affected_packages': bookedPackage,
};

export function isAlwaysWritten(holder: string, key: string): boolean {
  return always[holder]?.split(' ').includes(key) ?? false;
}
