import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isRecord } from '../../../runtime/json.js';
import { isSameSchema, isSchemaFile } from './classify.js';
import type { Diagnostics } from '../files/diagnostics.js';
import { sourceText, type SourceFile, type SourceText } from '../files/source-files.js';

/** Stands for the tree's folder in URIs. It is never fetched. */
export const treeOrigin = 'https://tree.invalid/';

export function resolveUri(reference: string, base: string): string | undefined {
  return URL.parse(reference, base)?.href;
}

export function withoutFragment(uri: string): string {
  return uri.split('#', 1)[0] ?? uri;
}

export function decodeUriPart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Finds a tree's files by URI. Nothing outside the tree and its remotes can be reached. */
export class Tree {
  readonly files = new Map<string, SourceFile>();
  /** The files that are schemas, less those that only repeat another. */
  readonly schemas: SourceFile[];
  readonly #byId = new Map<string, SourceFile>();
  readonly #originals = new Map<SourceFile, SourceFile>();
  /** The URI prefixes under which the files' `$id`s place the tree. */
  readonly #mounts = new Set([treeOrigin]);
  readonly #remotes: [string, string][];
  readonly #remoteFiles = new Map<string, SourceFile | undefined>();
  readonly #otherUris = new Map<SourceFile, string>();
  readonly #diagnostics: Diagnostics;

  constructor(sources: SourceText[], remotes: Record<string, string>, diagnostics: Diagnostics) {
    this.#diagnostics = diagnostics;
    this.#remotes = Object.entries(remotes).sort(([a], [b]) => b.length - a.length);
    const files = sources.flatMap((source) => diagnostics.parse(source) ?? []);
    for (const file of files) this.files.set(file.path, file);
    const schemas = files.filter(isSchemaFile);
    // Among files with one `$id`, the one that lies where the `$id` says is the original.
    const atTheirId = schemas.filter((file) => this.#mountOf(file));
    atTheirId.sort((a, b) => b.path.length - a.path.length);
    for (const file of new Set([...atTheirId, ...schemas])) this.#register(file);
    this.schemas = schemas.filter((file) => !this.#originals.has(file));
  }

  /** The URI that a file has before its `$id` applies. */
  uriOf(file: SourceFile): string {
    const path = file.path.split('/').map(encodeURIComponent).join('/');
    return this.#otherUris.get(file) ?? treeOrigin + path;
  }

  /** Gives an overlay its own path, while its references resolve as if it lay in the tree. */
  addOverlay(file: SourceFile): SourceFile {
    const overlay = { ...file, path: `overlay/${file.path}` };
    this.#otherUris.set(overlay, this.uriOf(file));
    return overlay;
  }

  atPath(path: string): SourceFile | undefined {
    const file = this.files.get(path.normalize());
    return file && (this.#originals.get(file) ?? file);
  }

  /** By `$id`, else by place in the tree, else through the remotes. */
  find(uri: string): SourceFile | undefined {
    return this.#byId.get(uri) ?? this.#mounted(uri) ?? this.#remote(uri);
  }

  /** For `/schemas/v1/core/a.json` in a tree whose `$id`s do not say where its root is. */
  findByEnding(path: string): SourceFile | undefined {
    const segments = decodeUriPart(path).split('/');
    for (let skipped = 0; skipped < segments.length; skipped++) {
      const file = this.atPath(segments.slice(skipped).join('/'));
      if (file) return file;
    }
    return undefined;
  }

  #idOf(file: SourceFile): string | undefined {
    const id = isRecord(file.value) && file.value['$id'];
    return typeof id === 'string' ? resolveUri(withoutFragment(id), this.uriOf(file)) : undefined;
  }

  #mountOf(file: SourceFile): string | undefined {
    const id = this.#idOf(file);
    const path = this.uriOf(file).slice(treeOrigin.length);
    return id?.endsWith(`/${path}`) ? id.slice(0, -path.length) : undefined;
  }

  #register(file: SourceFile): void {
    const id = this.#idOf(file);
    if (id === undefined) return;
    const original = this.#byId.get(id);
    if (!original) {
      this.#byId.set(id, file);
      this.#mounts.add(this.#mountOf(file) ?? treeOrigin);
    } else if (isSameSchema(file.value, original.value)) {
      this.#originals.set(file, original);
    } else {
      const message = `${original.path} has this "$id" too, with other content. References to the "$id" mean that file.`;
      this.#diagnostics.warn(file, '/$id', message);
    }
  }

  #mounted(uri: string): SourceFile | undefined {
    for (const mount of this.#mounts) {
      const file = uri.startsWith(mount) && this.atPath(decodeUriPart(uri.slice(mount.length)));
      if (file) return file;
    }
    return undefined;
  }

  #remote(uri: string): SourceFile | undefined {
    if (!this.#remoteFiles.has(uri)) {
      const source = this.#remoteSource(uri);
      const file = source && this.#diagnostics.parse(source);
      this.#remoteFiles.set(uri, file);
      if (file) this.#otherUris.set(file, uri);
    }
    return this.#remoteFiles.get(uri);
  }

  #remoteSource(uri: string): SourceText | undefined {
    const [prefix, folder] = this.#remotes.find(([prefix]) => uri.startsWith(prefix)) ?? [];
    if (prefix === undefined || folder === undefined) return undefined;
    const rest = decodeUriPart(uri.slice(prefix.length));
    if (rest.split(/[/\\]/).includes('..') || rest.includes('\0')) return undefined;
    const onDisk = [join(folder, rest), join(folder, `${rest}.json`)].find(isFile);
    const path = posix.join('remote', decodeUriPart(uri.replace(/^\w+:\/*/, '')));
    return onDisk === undefined ? undefined : sourceText(path, onDisk);
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
