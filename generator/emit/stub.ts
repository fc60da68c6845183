import { isRecord } from '../../runtime/json.js';
import type { ToolModel } from '../model/types.js';
import { smallestReply } from '../sample/index.js';
import { layout } from './layout.js';
import { render } from './render.js';
import { literal, quote } from './source.js';

/** A handler's first text, before formatting. `outPath` is how it reaches the output folder. */
export function emitStub(tool: ToolModel, outPath: string): string {
  const reply = smallestReply(tool);
  const text = reply === undefined ? undefined : literal(reply);
  return render('handler.ts.hbs', {
    exportName: tool.exportName,
    toolModule: quote(`${outPath}/${layout.tool(tool).replace(/ts$/, 'js')}`),
    // A break after the brace makes prettier keep one field on each line.
    reply: isRecord(reply) ? text?.replace('{ ', '{\n') : text,
  });
}
