// The client wherever there is `fetch`. A bundler takes this for a browser: it cannot sign.
import { clientMakers } from './methods.js';

export { CallError, InputRequiredError, InvalidReplyError, InvalidRequestError } from './errors.js';
export { SubmittedError, ToolCallError, TransportError } from './errors.js';
export type { CallOptions, ClientCredentials, ClientOptions, WaitOptions } from './options.js';
export { isSubmitted } from './reply.js';
export type { TaskOptions } from './tasks.js';
export type { AdcpClient, AdcpMethod, ToolClient } from './types.js';

export const { createAdcpClient, createToolClient } = clientMakers(() => {
  throw new Error('`signing` needs Node: a private key does not belong in a browser.');
});
