import type { IncomingHttpHeaders } from 'node:http';

export type Json = Record<string, unknown>;

/** What a buyer is given. */
export interface Access {
  /** The seller's public address. */
  url: string;
  key: string;
  /** With `{task_type}` and `{operation_id}` for the buyer to fill in. */
  webhookUrlTemplate: string;
  /** The seller's folder, which holds its generated client. */
  project: string;
}

export interface Webhook {
  url: string;
  taskType: string;
  operationId: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Product {
  product_id: string;
  format_ids?: Json[];
  format_options?: { format_kind: string; format_option_id?: string }[];
}

/** One client library, as the campaign uses it. */
export interface Client {
  /** `method` is the tool's name in camel case. Gives the reply, and throws if the call failed. */
  call(method: string, request: Json): Promise<Json>;
  /** The fields by which a creative names the product's first format. */
  formatOf(product: Product): Json;
  /** Gives the task's result, and throws if the library refuses the webhook. Without it, the buyer polls. */
  verify?(webhook: Webhook): Promise<unknown>;
}

export interface Buyer {
  /** The minor release that it asks for. By default, the seller's newest. */
  release?: string;
  connect(access: Access): Client | Promise<Client>;
}
