import { runtimeTools } from '../model/adcp.js';
import { camelCase } from '../model/names.js';
import type { Model, SchemaDocument, ToolModel } from '../model/types.js';
import { errorCodeTable } from './entry-points.js';
import { Imports } from './imports.js';
import { layout } from './layout.js';
import { render } from './render.js';
import { importPath, literal, propertyKey, quote } from './source.js';
import { toRootSchema } from './wire/schema.js';

const runtime = 'adcp-codegen/runtime/client';

/** Within an earlier release's folder: the validators of its replies. */
export const earlierReplies = 'replies.ts';

/** The others are other agents' tools, which the core calls. */
function isServed({ name, hasHandler }: ToolModel): boolean {
  return hasHandler || runtimeTools.includes(name);
}

/** It imports no tool module, since those hold the server's schemas, which a bundle would carry. */
export function emitClient({ tools, adcp }: Model, earlier: readonly string[] = []): string {
  const imports = new Imports(['createClient', 'options', 'spec', 'tools']);
  const from = (path: string) => importPath(layout.client, path);
  const checks = (document: SchemaDocument) => ({
    is: imports.value(`is${document.name}`, from(layout.validators(document))),
    validate: imports.value(`validate${document.name}`, from(layout.validators(document))),
  });
  const describe = (tool: ToolModel) => ({
    key: tool.exportName,
    name: quote(tool.name),
    request: checks(tool.request),
    fields: imports.value(layout.requestFieldsName(tool), from(layout.fields)),
    response: checks(tool.response),
    isObject: tool.adcp || toRootSchema(tool.response.root, () => '')['type'] === 'object',
    adcp: tool.adcp && { ...tool.adcp, envelope: literal(tool.adcp.envelope) },
  });
  return render('client.ts.hbs', {
    create: imports.value(adcp ? 'createAdcpClient' : 'createToolClient', runtime),
    optionsType: imports.type('ClientOptions', runtime),
    tools: tools.filter(isServed).map(describe),
    spec: adcp && {
      version: quote(adcp.version),
      errorCodes: errorCodeTable(adcp),
      earlier: earlier.map((release) => ({
        key: quote(release),
        value: imports.default(
          camelCase(`replies ${release}`),
          from(layout.earlier(release, earlierReplies)),
        ),
      })),
    },
    imports: imports.toString(),
  });
}

/** What the client reads a reply with, when the seller serves this earlier release. */
export function emitEarlierReplies(
  { tools }: Model,
  served: readonly ToolModel[],
  path: string,
): string {
  const imports = new Imports(['v']);
  const names = served.filter(isServed).map(({ name }) => name);
  const rows = tools
    .filter(({ name }) => names.includes(name))
    .map(({ name, response }) => {
      const module = importPath(path, layout.validators(response));
      return `  ${propertyKey(name)}: v.validator(${imports.value(`check${response.name}`, module)}),\n`;
    });
  const support = `import * as v from ${quote(importPath(path, layout.support('validation')))};\n`;
  return `${rows.length > 0 ? support : ''}${imports.toString()}\nexport default {\n${rows.join('')}};\n`;
}
