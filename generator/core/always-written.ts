/*
 * The reply fields that the core always writes, although its own spec leaves them optional. A
 * project's spec may require these with no decision. By the path of the object that holds them.
 */
const always: Record<string, string> = {};

/** The same, for fields that the core writes wherever an earlier release requires them. */
const whileRequired: Record<string, string> = {
  get_media_buy_delivery: 'currency',
  'get_products.proposals.allocations': 'allocation_percentage',
  'list_creatives.creatives': 'format_id',
  'sync_accounts.accounts': 'brand operator',
};

export function isAlwaysWritten(holder: string, key: string, isEarlierRelease: boolean): boolean {
  const lists = [always[holder], isEarlierRelease && whileRequired[holder]];
  return lists.some((list) => list && list.split(' ').includes(key));
}

/** The core copies this field's value from the catalogue, wherever it writes it. */
export function isFromCatalogue(key: string): boolean {
  return key === 'pricing_model';
}
