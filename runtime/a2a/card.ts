import type { JsonObject } from '../json.js';
import type { Backend } from '../rpc/exchange.js';

const bearerSecurity = {
  securitySchemes: {
    bearerAuth: { httpAuthSecurityScheme: { scheme: 'Bearer' }, type: 'http', scheme: 'bearer' },
  },
  securityRequirements: [{ schemes: { bearerAuth: { list: [] } } }],
  security: [{ bearerAuth: [] }],
};

/** One card with the members of both A2A 1.0 and 0.3; each kind of client ignores the other's. */
export function agentCard(
  { dispatcher, settings }: Backend,
  publicUrl: string,
  hasAuthentication: boolean,
): JsonObject {
  const { profile } = dispatcher;
  const url = `${publicUrl}/a2a`;
  return {
    ...settings.identity,
    description: settings.description ?? profile.description,
    supportedInterfaces: ['1.0', '0.3'].map((protocolVersion) => ({
      url,
      protocolBinding: 'JSONRPC',
      protocolVersion,
    })),
    url,
    protocolVersion: '0.3.0',
    preferredTransport: 'JSONRPC',
    capabilities: {
      streaming: false,
      pushNotifications: false,
      extensions: profile.a2aExtension ? [profile.a2aExtension] : [],
    },
    ...(hasAuthentication && bearerSecurity),
    defaultInputModes: ['application/json'],
    defaultOutputModes: ['application/json'],
    skills: dispatcher.tools.map(({ name, description }) => ({
      id: name,
      name,
      description: description ?? name,
      tags: [profile.skillTag],
    })),
  };
}
