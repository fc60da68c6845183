import { type FieldTable, pruneUndeclared } from 'adcp-codegen/runtime/internal';
import {
  createMediaBuy,
  getMediaBuyDelivery,
  getProducts,
  listCreativeFormats,
  listCreatives,
  type CreativeAsset,
  type DeliveryMetrics,
  type Format,
  type Package,
  type Product,
} from '../spec/index.js';
import { inCoreNames, inProjectNames } from '../spec/mapping.js';
import { toolThatReplies } from '../spec/project.js';

// These keep only what a reply can hold of a value that is stored, or copied from another document.

export function declaredPackage<Item extends Package>(item: Item): Item {
  return declaredAt(createMediaBuy.response.fields, ['packages'], item);
}

export function declaredProduct(product: Product): Product {
  return declaredAt(getProducts.response.fields, ['products'], product);
}

export function declaredFormat(format: Format): Format {
  return declaredAt(listCreativeFormats.response.fields, ['formats'], format);
}

export function declaredMetrics(metrics: DeliveryMetrics): DeliveryMetrics {
  const path = ['media_buy_deliveries', 'by_package'];
  return declaredAt(getMediaBuyDelivery.response.fields, path, metrics);
}

/** Fields that are never sent back, such as `provenance`, stay as they came. */
export function declaredCreative(asset: CreativeAsset): CreativeAsset {
  const echoed = declaredAt(listCreatives.response.fields, ['creatives'], asset);
  return Object.assign({}, asset, echoed);
}

/** `lists` leads from the root of a reply to the list that such a value is an item of. */
export function declaredAt<Value>(fields: FieldTable, lists: string[], value: Value): Value {
  const reply = lists.reduceRight<unknown>((item, key) => ({ [key]: [item] }), value);
  const tool = toolThatReplies(fields);
  const { value: kept } = pruneUndeclared(fields, inProjectNames(tool, reply));
  const pruned = inCoreNames(tool, kept, 'replies');
  return lists.reduce((item, key) => (item as Record<string, unknown[]>)[key]![0], pruned) as Value;
}
