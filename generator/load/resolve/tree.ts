import { statSync } from 'node:fs';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { isRecord } from '../../../runtime/json.js';
import { isWithin } from '../../is-within.js';
import type { Diagnostics } from '../files/diagnostics.js';
import {
  sourceText,
  type Source,
  type SourceFile,
  type SourceText,
} from '../files/source-files.js';
import { isSourcePath } from '../files/walk.js';
import { isSameSchema, isSchemaFile, isWorthParsing } from './classify.js';
import { idOf, standardDraft } from './dialect.js';
import { metaSchemaSource } from './meta-schemas.js';
import { openApiVersion } from './openapi.js';
import { decodeUriPart, resolveUri, treeOrigin, withoutFragment } from './uri.js';

/** Finds a tree's files by URI. docs/sources.md says which files a reference may reach. */
export class Tree {
  readonly files = new Map<string, SourceFile>();
  /** The files that are schemas, less those that only repeat another. */
  readonly schemas: SourceFile[];
  /** The user's files that references led to, beyond those listed. */
  readonly extraInputs: string[] = [];
  readonly metaSchemas = new Set<SourceFile>();
  readonly #source: Source;
  readonly #unparsed = new Map<string, SourceText>();
  readonly #byOrigin = new Map<string, SourceFile | undefined>();
  readonly #byId = new Map<string, SourceFile>();
  readonly #originals = new Map<SourceFile, SourceFile>();
  /** The URI prefixes under which the files' `$id`s place the tree. */
  readonly #mounts = new Set([treeOrigin]);
  readonly #remotes: [string, string][];
  readonly #otherUris = new Map<SourceFile, string>();
  readonly #neighbours = new Set<SourceFile>();
  readonly #diagnostics: Diagnostics;

  constructor(source: Source, remotes: Record<string, string>, diagnostics: Diagnostics) {
    this.#source = source;
    this.#diagnostics = diagnostics;
    this.#remotes = Object.entries(remotes).sort(([a], [b]) => b.length - a.length);
    for (const text of source.texts) {
      const file = (source.isOneFile || isWorthParsing(text)) && this.#parse(text);
      if (file) this.files.set(file.path, file);
      else this.#unparsed.set(text.path, text);
    }
    const schemas = [...this.files.values()].filter((file) => isSchemaFile(file, source));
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

  /** Adds a schema that has no file of its own, under a path that is free. */
  addPart(part: SourceFile): SourceFile {
    let { path } = part;
    while (this.files.has(path)) path = `tools/${path}`;
    const file = { ...part, path };
    this.files.set(path, file);
    this.schemas.push(file);
    return file;
  }

  /** Adds a schema that stands for the one at a fragment of `target`, such as `#/$defs/Book`. */
  addAlias(alias: Omit<SourceFile, 'value'>, target: SourceFile, fragment: string): SourceFile {
    const $ref = this.uriOf(target).replace(treeOrigin, '/') + fragment;
    return this.addPart({ ...alias, value: { $ref } });
  }

  atPath(given: string): SourceFile | undefined {
    const path = given.normalize();
    const file = this.files.get(path) ?? this.#readLate(path);
    return file && (this.#originals.get(file) ?? file);
  }

  withId(uri: string): SourceFile | undefined {
    return this.#byId.get(uri);
  }

  /** By `$id`, else by place in the tree, else through the remotes, else a meta-schema. */
  find(uri: string): SourceFile | undefined {
    return (
      this.#byId.get(uri) ??
      this.#mounted(uri) ??
      this.#remote(uri) ??
      this.#metaSchema(uri) ??
      this.#namesakeWithId(uri)
    );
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

  /** A single file or an OpenAPI document may refer by path as far as one folder above the tree. */
  findNeighbour(address: string, from: SourceFile): SourceFile | undefined {
    const { folder, isOneFile } = this.#source;
    const mayLeave = isOneFile || openApiVersion(from) || this.#neighbours.has(from);
    if (folder === undefined || !mayLeave || this.#otherUris.has(from)) return undefined;
    const onDisk = resolve(dirname(from.origin), decodeUriPart(address));
    if (!isWithin(onDisk, dirname(folder))) return undefined;
    const path = relative(folder, onDisk).replaceAll(sep, '/');
    if (!path.startsWith('../')) return this.atPath(path);
    return this.#readNeighbour(`parent/${path.slice('../'.length)}`, onDisk);
  }

  #parse(source: SourceText): SourceFile | undefined {
    const { origin } = source;
    if (!this.#byOrigin.has(origin)) this.#byOrigin.set(origin, this.#diagnostics.parse(source));
    return this.#byOrigin.get(origin);
  }

  #readLate(path: string): SourceFile | undefined {
    const { folder, isOneFile } = this.#source;
    const listed = this.#unparsed.get(path);
    if (listed) return this.#parse(listed);
    if (!isOneFile || folder === undefined) return undefined;
    return this.#readNeighbour(path, join(folder, path));
  }

  #readNeighbour(path: string, onDisk: string): SourceFile | undefined {
    if (this.#byOrigin.has(onDisk)) return this.#byOrigin.get(onDisk);
    if (path.includes('\\') || !isSourcePath(path) || !isFile(onDisk)) return undefined;
    const file = this.#parse(sourceText(path, onDisk));
    this.extraInputs.push(onDisk);
    if (!file) return undefined;
    if (!this.files.has(path)) this.files.set(path, file);
    this.#neighbours.add(file);
    this.#register(file);
    return file;
  }

  #idOf(file: SourceFile): string | undefined {
    const { value } = file;
    const id = isRecord(value) && idOf(value, standardDraft(value['$schema']));
    return id ? resolveUri(withoutFragment(id), this.uriOf(file)) : undefined;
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

  /** Beside a single file, only a file of the URI's own name is opened to look at its `$id`. */
  #namesakeWithId(uri: string): SourceFile | undefined {
    const name = decodeUriPart(posix.basename(uri));
    if (this.#source.isOneFile) for (const path of [name, `${name}.json`]) this.atPath(path);
    return this.#byId.get(uri);
  }

  #remote(uri: string): SourceFile | undefined {
    const [prefix, folder] = this.#remotes.find(([prefix]) => uri.startsWith(prefix)) ?? [];
    if (prefix === undefined || folder === undefined) return undefined;
    const rest = decodeUriPart(uri.slice(prefix.length));
    if (rest.split(/[/\\]/).includes('..') || rest.includes('\0')) return undefined;
    const onDisk = [join(folder, rest), join(folder, `${rest}.json`)].find(isFile);
    if (onDisk === undefined) return undefined;
    if (!this.#byOrigin.has(onDisk)) this.extraInputs.push(onDisk);
    const path = posix.join('remote', decodeUriPart(uri.replace(/^\w+:\/*/, '')));
    return this.#readAs(uri, sourceText(path, onDisk));
  }

  #metaSchema(uri: string): SourceFile | undefined {
    const source = metaSchemaSource(uri);
    const file = source && this.#readAs(uri, source);
    if (file) this.metaSchemas.add(file);
    return file;
  }

  /** A file that is known already keeps the URI that it has. */
  #readAs(uri: string, source: SourceText): SourceFile | undefined {
    const isNew = !this.#byOrigin.has(source.origin);
    const file = this.#parse(source);
    if (file && isNew) this.#otherUris.set(file, uri);
    return file;
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
