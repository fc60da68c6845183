import { posix } from 'node:path';
import { isRecord, pointerSegment, type Json } from '../../../runtime/json.js';
import { kebabCase, snakeCase } from '../../model/names.js';
import type { Diagnostics } from '../files/diagnostics.js';
import type { SourceFile } from '../files/source-files.js';
import type { Tree } from '../resolve/tree.js';
import { resolveUri, withoutFragment } from '../resolve/uri.js';
import { toolListIn } from './tool-list.js';

export interface ToolEntry {
  name: string;
  request: SourceFile;
  response: SourceFile;
  /** What the manifest says about the tool. */
  details: Record<string, unknown>;
}

interface Listing {
  name: string;
  /** References to the two schemas. */
  request: unknown;
  response: unknown;
  details: Record<string, unknown>;
  file: SourceFile;
  pointer: string;
}

export function entriesOf(value: unknown): [string, Record<string, unknown>][] {
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, member]) =>
    isRecord(member) ? [[key, member]] : [],
  );
}

export function fieldOf(file: SourceFile | undefined, key: string): unknown {
  return isRecord(file?.value) ? file.value[key] : undefined;
}

/** The tools of a tree: from its manifest, else its index, its pairs of files or its tool lists. */
export function findTools(tree: Tree, diagnostics: Diagnostics): ToolEntry[] {
  let listings: Listing[] = [];
  for (const read of [fromManifest, fromIndex, fromPairs, fromToolLists]) {
    if (listings.length === 0) listings = read(tree, diagnostics);
  }
  const tools = new Map<string, ToolEntry>();
  for (const listing of listings) {
    const { name, details, file, pointer, ...paths } = listing;
    const [request, response] = sides.map((side) => schemaOf(listing, side, tree));
    const twin = tools.get(snakeCase(name));
    if (!isToolName(name)) {
      const message = `${JSON.stringify(name)} cannot be a tool's name. Use 1 to 128 ASCII letters, digits, "_", "-" and ".".`;
      diagnostics.error(file, pointer, message);
    } else if (twin?.name === name) {
      const message = `The tool ${name} is already given by ${twin.request.path}, so this one is left out.`;
      diagnostics.warn(file, pointer, message);
    } else if (twin) {
      const message = `The tools ${name} and ${twin.name} would share one file name. Rename one.`;
      diagnostics.error(file, pointer, message);
    } else if (request && response) {
      tools.set(snakeCase(name), { name, request, response, details });
    } else if (request || response) {
      const missing = JSON.stringify(request ? paths.response : paths.request) ?? 'not given';
      const message = `The ${request ? 'response' : 'request'} schema of ${name} (${missing}) is not in the tree. Correct the path, or add the file.`;
      diagnostics.error(file, pointer, message);
    } else if (details['protocol'] !== 'compliance') {
      // AdCP's packages leave out the compliance schemas on purpose; the runtime has that tool.
      diagnostics.warn(file, pointer, `The tree has no schemas for ${name}, so it is left out.`);
    }
  }
  return [...tools.values()];
}

export function isToolName(name: string): boolean {
  return /^(?=.*[a-z\d])[\w.-]{1,128}$/i.test(name);
}

const sides = ['request', 'response'] as const;

function partPath(tool: string, side: (typeof sides)[number]): string {
  return `${kebabCase(tool)}-${side}.json`;
}

function schemaOf(listing: Listing, side: (typeof sides)[number], tree: Tree) {
  const { name, file, pointer, [side]: reference } = listing;
  if (typeof reference !== 'string') return undefined;
  const whole = tree.atPath(reference);
  if (whole) return whole;
  const path = withoutFragment(reference);
  const uri = resolveUri(path, tree.uriOf(file));
  const target = tree.atPath(path) ?? (uri && tree.find(uri)) ?? tree.findByEnding(path);
  const fragment = reference.slice(path.length);
  if (!target || fragment.length <= '#'.length) return target;
  return tree.addAlias({ ...file, path: partPath(name, side), within: pointer }, target, fragment);
}

function fromManifest(tree: Tree): Listing[] {
  const file = tree.files.get('manifest.json');
  if (!file) return [];
  return entriesOf(fieldOf(file, 'tools')).map(([name, details]) => ({
    name,
    request: details['request_schema'],
    response: details['response_schema'],
    details,
    file,
    pointer: `/tools/${pointerSegment(name)}`,
  }));
}

function fromIndex(tree: Tree): Listing[] {
  const file = tree.files.get('index.json');
  if (!file) return [];
  const reference = (link: unknown) => (isRecord(link) ? link['$ref'] : undefined);
  return entriesOf(fieldOf(file, 'schemas')).flatMap(([protocol, group]) =>
    entriesOf(group['tasks']).map(([key, task]) => ({
      name: key.replaceAll('-', '_'),
      request: reference(task['request']),
      response: reference(task['response']),
      details: { protocol },
      file,
      pointer: `/schemas/${pointerSegment(protocol)}/tasks/${pointerSegment(key)}`,
    })),
  );
}

/** `get-book-request`, `get_book_request`, `GetBookRequest` or `GetBook`, beside its response. */
function fromPairs(tree: Tree): Listing[] {
  const schemas = new Set(tree.schemas);
  return [...tree.files.keys()].flatMap((response) => {
    const [, prefix, joint, extension] = /^(.*[^/])([-_.]r|R)esponse(\.\w+)$/.exec(response) ?? [];
    if (prefix === undefined) return [];
    const bare = joint === 'R' ? tree.files.get(prefix + extension) : undefined;
    // A file without the word is a request only if it can be one.
    const file =
      tree.files.get(`${prefix}${joint}equest${extension}`) ??
      (fieldOf(bare, 'type') === 'object' ? bare : undefined);
    if (!file || !schemas.has(file)) return [];
    const name = snakeCase(posix.basename(prefix).normalize('NFD').replaceAll(/\p{M}/gu, ''));
    return [{ name, request: file.path, response, details: {}, file, pointer: '' }];
  });
}

/** Only at the top of the tree: further down, such a file is likely to be an example. */
function fromToolLists(tree: Tree, diagnostics: Diagnostics): Listing[] {
  const files = [...tree.files.values()].filter(({ path }) => !path.includes('/'));
  const lists = files.flatMap((file) => {
    const list = toolListIn(file);
    return list ? [{ file, ...list }] : [];
  });
  if (lists[0] && lists.every(({ hasMorePages }) => hasMorePages)) {
    const message =
      'This list has a "nextCursor", so tools are missing. Save every page in one folder.';
    diagnostics.warn(lists[0].file, '', message);
  }
  return lists.flatMap(({ file, tools, pointer: listPointer }) =>
    tools.map((tool, index) => {
      const name = typeof tool['name'] === 'string' ? tool['name'] : '';
      const pointer = `${listPointer}/${index}`;
      const add = (side: (typeof sides)[number], key: string, value: Json | undefined) => {
        if (value === undefined) return undefined;
        const path = partPath(name, side);
        return tree.addPart({ ...file, path, value, within: `${pointer}/${key}` }).path;
      };
      const request = add('request', 'inputSchema', tool['inputSchema']);
      const response = add('response', 'outputSchema', tool['outputSchema'] ?? true);
      const hint = (key: string) =>
        isRecord(tool['annotations']) ? tool['annotations'][key] : undefined;
      const details = {
        description: tool['description'],
        mutating: typeof hint('readOnlyHint') === 'boolean' ? !hint('readOnlyHint') : undefined,
        idempotent: hint('idempotentHint'),
        destructive: hint('destructiveHint'),
      };
      return { name, request, response, details, file, pointer };
    }),
  );
}
