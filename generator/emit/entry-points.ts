import { camelCase } from '../model/names.js';
import type { AdcpModel, Model, SchemaDocument, ToolModel } from '../model/types.js';
import { Imports } from './imports.js';
import { layout } from './layout.js';
import { render } from './render.js';
import { block, importPath, propertyKey, quote } from './source.js';

const runtime = 'adcp-codegen/runtime/internal';

function importTool(imports: Imports, tool: ToolModel): string {
  return imports.value(tool.exportName, importPath(layout.server, layout.tool(tool)));
}

/** `handlersPath` is how the server's imports reach the handlers' folder. */
export function emitServer(
  { tools, adcp }: Model,
  handlersPath: string,
  earlier: readonly string[] = [],
): string {
  const imports = new Imports(['createServer', 'options']);
  const folderName = handlersPath.replace(/^(\.+(\/|$))+/, '');
  const handled = tools.filter(({ hasHandler }) => hasHandler);
  return render('server.ts.hbs', {
    create: imports.value(adcp ? 'createAdcpServer' : 'createToolServer', runtime),
    optionsType: imports.type(adcp ? 'AdcpServerOptions' : 'ServerOptions', runtime),
    serverType: imports.type('Server', runtime),
    spec: adcp && imports.value('spec', importPath(layout.server, layout.spec)),
    earlier: earlier
      .map((name) =>
        imports.default(
          camelCase(`release ${name}`),
          importPath(layout.server, layout.release(name)),
        ),
      )
      .join(', '),
    runtimeTools: tools
      .filter(({ hasHandler }) => !hasHandler)
      .map((tool) => importTool(imports, tool))
      .join(', '),
    handlers: handled.map(({ exportName, module }) => ({
      file: quote(folderName ? `${folderName}/${module}.ts` : `${module}.ts`),
      name: imports.default(exportName, `${handlersPath}/${module}.js`),
    })),
    imports: imports.toString(),
  });
}

/** Each code's recovery, as a member of an object. */
export function errorCodeTable({ errorCodes }: AdcpModel): string {
  const rows = Array.from(errorCodes, ([code, it]) => `${propertyKey(code)}: ${quote(it)}`);
  return block('{}', rows, 1);
}

export function emitSpec(adcp: AdcpModel, documents: SchemaDocument[]): string {
  const { version, specialisms } = adcp;
  const error = documents.find(({ path }) => path === 'core/error.json');
  return render('spec.ts.hbs', {
    error: error && {
      name: error.name,
      path: quote(importPath(layout.spec, layout.validators(error))),
    },
    version: quote(version),
    errorCodes: errorCodeTable(adcp),
    specialisms: Array.from(specialisms, ([id, { protocol, requiredTools }]) => ({
      key: propertyKey(id),
      protocol: quote(protocol),
      requiredTools: requiredTools.map(quote),
    })),
  });
}
