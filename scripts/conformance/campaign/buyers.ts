import { randomBytes } from 'node:crypto';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installPeers, officialSdkFolder } from '../../peers.js';
import type { Access, Buyer, Client, Json, Product } from './types.js';

type Methods<Result> = Record<string, (request: Json, ...more: unknown[]) => Promise<Result>>;

type SdkClient = Methods<{ success: boolean; status: string; error?: string; data?: Json }> & {
  verifyAndParseWebhook(webhook: Json): Promise<Json & { ok: boolean; cause?: Error }>;
  getCapabilities(): Promise<unknown>;
  handleWebhook(...parts: unknown[]): Promise<boolean>;
};

export function olderSdkFolder(): string {
  return join(installPeers('@adcp/sdk@6.11.0'), 'node_modules/@adcp/sdk');
}

function sdkClient(folder: string, protocol: string, access: Access, config: Json): SdkClient {
  const { SingleAgentClient } = createRequire(join(folder, 'package.json'))('@adcp/sdk') as {
    SingleAgentClient: new (agent: Json, config: Json) => SdkClient;
  };
  const { url, key, webhookUrlTemplate } = access;
  const agent_uri = protocol === 'mcp' ? `${url}/mcp` : url;
  const agent = { id: 'seller', name: 'Seller', agent_uri, protocol, auth_token: key };
  return new SingleAgentClient(agent, { webhookUrlTemplate, ...config });
}

function sdkCalls(client: SdkClient, options?: Json): Client['call'] {
  return async (method, request) => {
    const { success, status, error, data } = await client[method]!(
      request,
      undefined,
      method === 'syncCreatives' ? options : undefined,
    );
    if (!success) throw new Error(`${method} ended as ${status}: ${error}`);
    return { status, ...data };
  };
}

const byFormatId = ({ format_ids }: Product) => ({ format_id: format_ids?.[0] });

function byFormatOption({ format_options = [] }: Product): Json {
  const { format_kind, format_option_id } = format_options[0] ?? {};
  return {
    format_kind,
    ...(format_option_id && { format_option_ref: { scope: 'product', format_option_id } }),
  };
}

function sdk14(protocol: 'mcp' | 'a2a', release?: string, adcpVersion = release): Buyer {
  return {
    release,
    async connect(access) {
      const client = sdkClient(officialSdkFolder(), protocol, access, {
        ...(adcpVersion && { adcpVersion }),
        // The one departure from the defaults: the seller's keys are on loopback.
        webhookVerification: { resolverOptions: { allowPrivateIp: true } },
      });
      // With a webhook template, this SDK fails its first call on any seller: the capability probe
      // that it makes on the way takes that call's operation id. Asking first avoids it.
      await client.getCapabilities();
      // On 3.0 a creative goes by format id. The SDK finds that in the product, if it is given it.
      const selectorContainers: Product[] = [];
      const options = { creativeFormatProjection: { selectorContainers } };
      return {
        call: sdkCalls(client, release === '3.0' ? options : undefined),
        formatOf(product) {
          selectorContainers[0] = product;
          return byFormatOption(product);
        },
        async verify({ url, body, ...route }) {
          const request = { ...route, rawBody: body, requestMethod: 'POST', requestUrl: url };
          const { ok, cause, ...parsed } = await client.verifyAndParseWebhook(request);
          if (!ok) throw new Error(`${JSON.stringify(parsed)} ${cause?.message ?? ''}`);
          return parsed['result'];
        },
      };
    },
  };
}

const sdk6: Buyer = {
  release: '3.0',
  connect(access) {
    let result: unknown;
    const client = sdkClient(olderSdkFolder(), 'mcp', access, {
      webhookSecret: randomBytes(24).toString('hex'),
      handlers: { onCreateMediaBuyStatusChange: (reply: unknown) => (result = reply) },
    });
    return {
      call: sdkCalls(client),
      formatOf: byFormatId,
      async verify({ taskType, operationId, headers, body }) {
        const signed = [headers['x-adcp-signature'], headers['x-adcp-timestamp'], body];
        result = undefined;
        await client.handleWebhook(JSON.parse(body), taskType, operationId, ...signed);
        return result;
      },
    };
  },
};

const generated: Buyer = {
  async connect({ project, url, key }) {
    const { createClient } = (await import(
      pathToFileURL(join(project, 'generated/client.ts')).href
    )) as { createClient: (options: Json) => Methods<Json> };
    const client = createClient({ url: `${url}/mcp`, token: key });
    return { call: (method, request) => client[method]!(request), formatOf: byFormatOption };
  },
};

/** Buyers on their libraries' defaults, whom every seller must serve. */
export const defaultBuyers: Record<string, Buyer> = {
  'sdk14-mcp': sdk14('mcp'),
  'sdk14-a2a': sdk14('a2a'),
  sdk6,
  generated,
};

/** Buyers who ask for one release. Each runs on a seller of that release or a later one. */
export const pinnedBuyers: Record<string, Buyer> = {
  'pinned-3.0': sdk14('mcp', '3.0'),
  'pinned-3.1': sdk14('mcp', '3.1'),
  'pinned-3.2': sdk14('mcp', '3.2', '3.2.0-beta.5'),
};
