// The client wherever there is `fetch`. A bundler takes this for a browser: it takes no secret.
import { clientMakers } from './methods.js';

export { CallError, InputRequiredError, InvalidReplyError, InvalidRequestError } from './errors.js';
export { SubmittedError, ToolCallError, TransportError } from './errors.js';
export type { CallOptions, ClientCredentials, ClientOptions, WaitOptions } from './options.js';
export { isSubmitted } from './reply.js';
export type { TaskOptions } from './tasks.js';
export type { AdcpClient, AdcpMethod, ToolClient } from './types.js';

export const { createAdcpClient, createToolClient } = clientMakers((options) => {
  if (!options.signing && !options.clientCredentials) return {};
  throw new Error('`signing` and `clientCredentials` need Node. In a browser, use `token`.');
});
