import { posix } from 'node:path';
import { isRecord, pointerSegment } from '../../../runtime/json.js';
import { snakeCase } from '../../model/names.js';
import type { Diagnostics } from '../files/diagnostics.js';
import type { SourceFile } from '../files/source-files.js';
import { resolveUri, type Tree } from '../resolve/tree.js';

export interface ToolEntry {
  name: string;
  request: SourceFile;
  response: SourceFile;
  /** What the manifest says about the tool. */
  details: Record<string, unknown>;
}

interface Listing {
  name: string;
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

/** The tools of a tree: from its manifest, else its index, else its pairs of files. */
export function findTools(tree: Tree, diagnostics: Diagnostics): ToolEntry[] {
  const listings =
    [fromManifest, fromIndex, fromPairs].map((read) => read(tree)).find(({ length }) => length) ??
    [];
  const tools = new Map<string, ToolEntry>();
  for (const { name, details, file, pointer, ...paths } of listings) {
    const [request, response] = [paths.request, paths.response].map((path) => {
      if (typeof path !== 'string') return undefined;
      const uri = resolveUri(path, tree.uriOf(file));
      return tree.atPath(path) ?? (uri && tree.find(uri)) ?? tree.findByEnding(path);
    });
    const twin = tools.get(snakeCase(name));
    if (!/^(?=.*[a-z\d])[\w.-]{1,128}$/i.test(name)) {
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

function fromPairs(tree: Tree): Listing[] {
  return tree.schemas.flatMap((file) => {
    const prefix = /^(.+)-request\.json$/.exec(file.path)?.[1];
    const response = `${prefix}-response.json`;
    if (prefix === undefined || !tree.atPath(response)) return [];
    const name = snakeCase(posix.basename(prefix).normalize('NFD').replaceAll(/\p{M}/gu, ''));
    return [{ name, request: file.path, response, details: {}, file, pointer: '' }];
  });
}
