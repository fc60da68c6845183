import type { AdcpOptions, AdcpServerDefinition } from '../adcp/api/types.js';
import { createDispatcher } from '../dispatch/dispatcher.js';
import type { DispatchOptions, ServerDefinition } from '../dispatch/options.js';
import type { TransportOptions } from './options.js';
import { serveDispatcher, type Server } from './server.js';

export interface ServerOptions extends TransportOptions, DispatchOptions {}
export interface AdcpServerOptions extends TransportOptions, AdcpOptions {}

export function createToolServer(
  definition: ServerDefinition,
  options: ServerOptions = {},
): Server {
  return serveDispatcher(
    (environment) => createDispatcher(definition, options, environment),
    options,
  );
}

export function createAdcpServer(
  definition: AdcpServerDefinition,
  options: AdcpServerOptions = {},
): Server {
  return serveDispatcher(async (environment) => {
    // Clients and servers of other schema trees import this module too, and need none of it.
    const { createAdcpDispatcher } = await import('../adcp/dispatcher.js');
    return createAdcpDispatcher(definition, options, environment);
  }, options);
}
