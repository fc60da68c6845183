import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig } from '../../../generator/config.js';
import { generate } from '../../../generator/generate.js';
import { tempFolder } from '../../scratch.js';

/** One line, so that it does not move the lines of the code after it. */
export const preamble = `
import { exact } from 'adcp-codegen/runtime';
import { createMediaBuy } from './generated/tools/create-media-buy.js';
import { getMediaBuyDelivery } from './generated/tools/get-media-buy-delivery.js';
import { getProducts } from './generated/tools/get-products.js';
import type { Product } from './generated/types/core/product.js';
import type { GetProductsResponse } from './generated/types/media-buy/get-products-response.js';
export declare const product: Product;
export declare const whole: GetProductsResponse;
export declare const rows: { id: string; kind: string; note: string | null; price?: number }[];
export declare const load: () => Promise<Product[]>;
export declare const period: { start: string; end: string };
export declare const buy: { media_buy_id: string; confirmed_at: string; revision: number };
export declare const flag: boolean;
void [exact, createMediaBuy, getMediaBuyDelivery, getProducts];`.replaceAll('\n', ' ');

/** Generates three of an AdCP tree's tools, and returns the project's folder. */
export async function handlerProject(schemas: string): Promise<string> {
  const tools = ['get_products', 'create_media_buy', 'get_media_buy_delivery'];
  const project = { ...loadConfig(tempFolder()), schemas, tools };
  await generate(project);
  return project.root;
}

export function writeSource(root: string, name: string, code: string): string {
  const file = join(root, `${name}.ts`);
  writeFileSync(file, preamble + code);
  return file;
}
