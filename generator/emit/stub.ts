import { isRecord, type Json, type JsonObject } from '../../runtime/json.js';
import { admits, objectFor, termAt } from '../model/shape/admits.js';
import { type ObjectShape, shapeOf } from '../model/shape/index.js';
import { ANYTHING, type Term, termOf } from '../model/shape/terms.js';
import { isForbidden } from '../model/shape/variant.js';
import type { SchemaDocument, SchemaNode, ToolModel } from '../model/types.js';
import { derive } from '../sample/atoms.js';
import { withField, withItem } from '../sample/goals.js';
import { smallestReply } from '../sample/index.js';
import { layout } from './layout.js';
import { render } from './render.js';
import { commentText, literal, propertyKey, quote } from './source.js';

/** A handler's first text, before formatting. `outPath` is how it reaches the output folder. */
export function emitStub(tool: ToolModel, outPath: string): string {
  const reply = exampleReply(tool);
  const term = termOf(tool.response.root);
  return render('handler.ts.hbs', {
    exportName: tool.exportName,
    toolModule: quote(`${outPath}/${layout.tool(tool).replace(/ts$/, 'js')}`),
    reply: reply === undefined ? undefined : valueText(reply, term, tool),
  });
}

type Path = (string | number)[];

/** Lists within lists are filled this deep, so that a recursive schema ends. */
const maxListDepth = 3;

/** The smallest success reply, but with an item in each list, since an empty one shows no names. */
function exampleReply(tool: ToolModel): Json | undefined {
  const { root } = tool.response;
  const replyWith = (paths: Path[]) => {
    const goals = paths.map((path) => goalOf(path, root));
    const reply = smallestReply(tool, goals);
    return reply !== undefined && admits(termOf(root), reply) ? reply : undefined;
  };
  let best = replyWith([]);
  let filled: Path[] = [];
  for (let depth = 0; depth < maxListDepth && best !== undefined; depth++) {
    const empty = emptyLists(best, []);
    for (const path of empty) {
      const reply = replyWith([...filled, path]);
      // A list that must stay empty could otherwise turn the reply into a failure's.
      if (reply !== undefined && hasKeysOf(reply, best))
        [best, filled] = [reply, [...filled, path]];
    }
  }
  return best;
}

function emptyLists(value: Json, path: Path): Path[] {
  if (typeof value !== 'object' || value === null) return [];
  if (!Array.isArray(value)) {
    return Object.entries(value).flatMap(([key, field]) => emptyLists(field, [...path, key]));
  }
  if (value.length === 0) return [[...path, 0]];
  return value.flatMap((item, index) => emptyLists(item, [...path, index]));
}

function goalOf(path: Path, origin: SchemaNode): SchemaNode {
  return path.reduceRight(
    (inner, key) => (typeof key === 'number' ? withItem(key, inner) : withField(key, inner)),
    derive(origin, {}),
  );
}

function hasKeysOf(value: Json, other: Json): boolean {
  return !isRecord(other) || Object.keys(other).every((key) => isRecord(value) && key in value);
}

/** `tool` is given for the whole reply. */
function valueText(value: Json, term: Term, tool?: ToolModel): string {
  if (Array.isArray(value)) {
    const [list] = shapeOf(term).lists;
    const items = value.map((item, at) =>
      valueText(item, list?.prefix[at] ?? list?.items ?? ANYTHING),
    );
    return `[${items.join(', ')}]`;
  }
  const object = isRecord(value) && objectFor(term, value);
  if (!object) return literal(value);
  const order = [...object.fields.keys()];
  const entries = Object.entries(value).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  const lines = entries.map(([key, field]) => {
    return `${propertyKey(key)}: ${valueText(field, termAt(object, key) ?? ANYTHING)},`;
  });
  lines.push(...optionalComment(optionalKeys(object, value, tool)));
  // A break after the brace makes prettier keep one field on each line.
  return lines.length > 0 ? `{\n${lines.join('\n')}\n}` : '{}';
}

/** In an AdCP reply, the envelope's fields come from other files, and are the runtime's job. */
function optionalKeys({ fields }: ObjectShape, value: JsonObject, tool?: ToolModel): string[] {
  const isFrom = (document: SchemaDocument) => (node: SchemaNode) => node.document === document;
  return [...fields].flatMap(([key, field]) => {
    const { sources } = field;
    const isEnvelope =
      tool?.adcp &&
      (!sources.some(isFrom(tool.response)) || tool.adcp.envelope.some((name) => name === key));
    const isUsable = !isForbidden(field) && !sources.some(({ deprecated }) => deprecated);
    return isUsable && !isEnvelope && !Object.hasOwn(value, key) ? key : [];
  });
}

const maxCommentLines = 3;
const commentWidth = 76;

function optionalComment(keys: string[]): string[] {
  if (keys.length === 0) return [];
  const lines = ['// Optional:'];
  for (const [index, key] of keys.entries()) {
    const word = ` ${commentText(propertyKey(key))}${index < keys.length - 1 ? ',' : ''}`;
    const line = lines.pop() ?? '';
    if (line.length + word.length <= commentWidth) lines.push(line + word);
    else if (lines.length + 1 < maxCommentLines) lines.push(line, `//${word}`);
    else return [...lines, `${line} and ${keys.length - index} more`];
  }
  return lines;
}
