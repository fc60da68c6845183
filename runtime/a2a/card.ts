import type { JsonObject } from '../json.js';
import { type Backend, introductionOf } from '../rpc/exchange.js';

interface SignIn {
  issuer: string;
  scopes: string[];
}

function securityOf(signIn: SignIn | undefined): JsonObject {
  const bearerAuth = {
    httpAuthSecurityScheme: { scheme: 'Bearer' },
    type: 'http',
    scheme: 'bearer',
  };
  const scopesBy = Object.entries({ bearerAuth: [], ...(signIn && { oauth: signIn.scopes }) });
  return {
    securitySchemes: { bearerAuth, ...(signIn && { oauth: discoveryScheme(signIn.issuer) }) },
    securityRequirements: scopesBy.map(([name, list]) => ({ schemes: { [name]: { list } } })),
    security: scopesBy.map(([name, scopes]) => ({ [name]: scopes })),
  };
}

/** A2A's `oauth2` scheme must spell out the issuer's endpoints. This one lets clients look them up. */
function discoveryScheme(issuer: string): JsonObject {
  const url = { openIdConnectUrl: `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration` };
  return { openIdConnectSecurityScheme: url, type: 'openIdConnect', ...url };
}

/** One card with the members of both A2A 1.0 and 0.3; each kind of client ignores the other's. */
export function agentCard(
  backend: Backend,
  publicUrl: string,
  hasAuthentication: boolean,
  signIn?: SignIn,
): JsonObject {
  const { dispatcher, settings } = backend;
  const { profile } = dispatcher;
  const url = `${publicUrl}/a2a`;
  return {
    ...settings.identity,
    description: introductionOf(backend) ?? profile.description,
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
    ...(hasAuthentication && securityOf(signIn)),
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
