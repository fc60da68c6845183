import { isRecord, type Json } from '../../runtime/json.js';
import { admits } from '../model/shape/admits.js';
import { shapeOf } from '../model/shape/index.js';
import { type Term, termOf } from '../model/shape/terms.js';
import type { ToolModel } from '../model/types.js';
import { smallestReply } from '../sample/index.js';
import { layout } from './layout.js';
import { render } from './render.js';
import { literal, quote } from './source.js';

/** A handler's first text, before formatting. `outPath` is how it reaches the output folder. */
export function emitStub(tool: ToolModel, outPath: string): string {
  const reply = smallestReply(tool);
  const term = termOf(tool.response.root);
  const isTyped = reply !== undefined && admits(term, reply);
  return render('handler.ts.hbs', {
    exportName: tool.exportName,
    toolModule: quote(`${outPath}/${layout.tool(tool).replace(/ts$/, 'js')}`),
    reply: isTyped ? replyText(reply, term) : undefined,
  });
}

function replyText(reply: Json, term: Term): string {
  const text = literal(reply);
  // A break after the brace makes prettier keep one field on each line.
  if (isRecord(reply)) return text.replace('{ ', '{\n');
  if (typeof reply === 'object') return text;
  // TypeScript widens the one literal that an async function returns.
  const isWide = shapeOf(term).domain.kinds.some((kind) => kind === typeof reply);
  return isWide ? text : `${text} as const`;
}
