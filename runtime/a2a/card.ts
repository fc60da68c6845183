import type { JsonObject } from '../json.js';
import type { Backend } from '../server/exchange.js';

export const adcpProfile = 'https://adcontextprotocol.org/extensions/adcp/v3';

// Not `required`: the same card serves 0.3 buyers, who predate the profile and never activate it.
const adcpExtension = { uri: adcpProfile, description: 'AdCP tasks as {skill, input} data parts' };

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
  const url = `${publicUrl}/a2a`;
  return {
    ...settings.identity,
    description: settings.description ?? (dispatcher.isAdcp ? 'An AdCP agent' : 'A tool server'),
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
      extensions: dispatcher.isAdcp ? [adcpExtension] : [],
    },
    ...(hasAuthentication && bearerSecurity),
    defaultInputModes: ['application/json'],
    defaultOutputModes: ['application/json'],
    skills: dispatcher.tools.map(({ name, description }) => ({
      id: name,
      name,
      description: description ?? name,
      tags: [dispatcher.isAdcp ? 'adcp' : 'tool'],
    })),
  };
}
