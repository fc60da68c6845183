import type { SchemaDocument, ToolModel } from '../model/types.js';
import { Imports } from './imports.js';
import { layout } from './layout.js';
import { render } from './render.js';
import { importPath, literal, quote } from './source.js';
import { describeTool } from './tool-description.js';

export function emitTool(tool: ToolModel): string {
  const imports = new Imports([tool.exportName]);
  const from = (file: string) => importPath(layout.tool(tool), file);
  const message = (document: SchemaDocument, schema: string) => ({
    type: imports.type(document.name, from(layout.types(document))),
    is: imports.value(`is${document.name}`, from(layout.validators(document))),
    validate: imports.value(`validate${document.name}`, from(layout.validators(document))),
    schema: imports.value(schema, from(layout.wire(tool))),
  });
  const facts = Object.entries(tool.adcp ?? {}).filter(([, value]) => value !== undefined);
  return render('tool.ts.hbs', {
    exportName: tool.exportName,
    define: imports.value(
      tool.adcp ? 'defineAdcpTool' : 'defineTool',
      'adcp-codegen/runtime/internal',
    ),
    name: quote(tool.name),
    description: quote(describeTool(tool)),
    hints: tool.hints && literal({ ...tool.hints }),
    request: message(tool.request, 'inputSchema'),
    response: message(tool.response, 'outputSchema'),
    requestFields: imports.value(layout.requestFieldsName(tool), from(layout.fields)),
    fields: imports.value(layout.fieldsName(tool), from(layout.fields)),
    adcp: tool.adcp && Object.fromEntries(facts.map(([key, value]) => [key, literal(value)])),
    imports: imports.toString(),
  });
}
