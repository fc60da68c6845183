import { kits } from '../kits.js';
import type { SchemaDocument, ToolModel } from '../model/types.js';

/** Where each generated file goes within the output folder. */
export const layout = {
  types: ({ module }: SchemaDocument) => `types/${module}.ts`,
  validators: ({ module }: SchemaDocument) => `validators/${module}.ts`,
  tool: ({ module }: Pick<ToolModel, 'module'>) => `tools/${module}.ts`,
  wire: ({ module }: ToolModel) => `wire/tools/${module}.ts`,
  fields: 'fields/index.ts',
  /** What that file exports for a tool. */
  fieldsName: ({ exportName }: ToolModel) => `${exportName}Fields`,
  requestFieldsName: ({ request }: ToolModel) => `fieldsOf${request.name}`,
  documentFieldsName: ({ name }: SchemaDocument) => `fieldsOf${name}`,
  definitions: 'wire/definitions.ts',
  spec: 'spec.ts',
  webhooks: 'webhooks.ts',
  server: 'server.ts',
  client: 'client.ts',
  restClient: 'rest-client.ts',
  forward: 'forward.ts',
  /** The copy of a folder of the runtime, which lets generated code import no package. */
  support: (folder: string) => `support/${folder}.ts`,
  /** The bridge to an earlier release, and that release's own `wire` files. */
  release: (name: string) => `releases/${name}.ts`,
  earlier: (name: string, path: string) => `releases/${name}/${path}`,
  /** Within the handlers' folder: what the user decides for each earlier release. */
  bridges: 'bridges',
  bridge: (name: string) => `bridges/${name}`,
};

/** The only folders and files of the output folder in which generated code is looked for. */
export const generatedEntries = [
  'types',
  'validators',
  'tools',
  'wire',
  'fields',
  'releases',
  'support',
  layout.spec,
  layout.webhooks,
  layout.server,
  layout.client,
  layout.restClient,
  layout.forward,
  ...kits.map(({ name }) => name),
];
