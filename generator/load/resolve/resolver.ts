import { posix } from 'node:path';
import { isRecord, pointerKeys, pointerSegment, type JsonObject } from '../../../runtime/json.js';
import type { ModelOptions, RawSchema } from '../../model/types.js';
import { didYouMean } from '../../suggest.js';
import type { Diagnostics } from '../files/diagnostics.js';
import { customDialect, idOf, isStandardUri, standardDraft, type Dialect } from './dialect.js';
import { before2019, eachSubschema, isSchema } from './keywords.js';
import type { SourceFile } from '../files/source-files.js';
import { componentPointers, openApiVersion } from './openapi.js';
import type { Tree } from './tree.js';
import { decodeUriPart, resolveUri, treeOrigin, withoutFragment } from './uri.js';

/** A file's root or a subschema with an `$id`: the scope of anchors and of relative references. */
export interface Resource {
  uri: string;
  file: SourceFile;
  pointer: string;
  dialect: Dialect;
  anchors: Map<string, Location>;
  /** `$recursiveAnchor` is kept here under the empty name. */
  dynamicAnchors: Map<string, Location>;
}

export interface Location {
  file: SourceFile;
  pointer: string;
  schema: RawSchema;
  resource: Resource;
}

/** Turns references into locations. Files are indexed when first reached. */
export class Resolver {
  readonly #indexes = new Map<SourceFile, Map<string, Location>>();
  readonly #resources = new Map<string, Resource>();

  constructor(
    private readonly tree: Tree,
    private readonly options: ModelOptions,
    private readonly diagnostics: Diagnostics,
  ) {}

  /** The schema at a pointer, which may lie under a key that is no keyword. */
  at(file: SourceFile, pointer: string): Location | undefined {
    const index = this.#indexOf(file);
    const known = index.get(pointer);
    if (known) return known;
    let value: unknown = file.value;
    let walked = '';
    let resource = index.get('')?.resource;
    for (const key of pointerKeys(pointer)) {
      if (typeof value !== 'object' || !value || !Object.hasOwn(value, key)) return undefined;
      value = (value as Record<string, unknown>)[key];
      walked += `/${pointerSegment(key)}`;
      resource = index.get(walked)?.resource ?? resource;
    }
    if (!isSchema(value)) return undefined;
    if (!index.has(walked)) this.#index(file, walked, value, resource);
    return index.get(walked);
  }

  /** Whether the older drafts' literal rule voids every keyword beside this schema's `$ref`. */
  voidsSiblings(schema: JsonObject, { draft }: Dialect): boolean {
    return this.options.refSiblings === 'ignore' && before2019.includes(draft) && '$ref' in schema;
  }

  /** Returns nothing if the reference leads nowhere, and reports that at `keyword`, if given. */
  resolve(reference: string, from: Location, keyword?: string): Location | undefined {
    const address = withoutFragment(reference);
    const fragment = decodeUriPart(reference.slice(address.length + 1));
    const resource = address === '' ? from.resource : this.#findResource(address, from);
    const isPointer = fragment === '' || fragment.startsWith('/');
    const target =
      resource &&
      (isPointer
        ? this.at(resource.file, resource.pointer + fragment)
        : resource.anchors.get(fragment));
    if (target || keyword === undefined) return target;

    const name = posix.basename(address);
    if (!resource && [...this.diagnostics.unreadable].some((p) => posix.basename(p) === name)) {
      return undefined;
    }
    const cause = resource
      ? `${resource.file.path} has no schema at "#${fragment}". Correct the ${isPointer ? 'pointer' : 'anchor'}.`
      : this.#explainMissing(address);
    const message = `Cannot resolve ${JSON.stringify(reference)}: ${cause}`;
    this.diagnostics.error(from.file, `${from.pointer}/${keyword}`, message);
    return undefined;
  }

  /** What `"$recursiveRef": "#"` means outside 2019-09: the nearest schema that is marked for it. */
  recursiveAnchorAround({ file, pointer }: Location): Location | undefined {
    const keys = pointer.split('/');
    return keys
      .map((_, count) => this.#indexOf(file).get(keys.slice(0, count + 1).join('/')))
      .findLast((outer) => isRecord(outer?.schema) && outer.schema['$recursiveAnchor'] === true);
  }

  #explainMissing(address: string): string {
    const names = [...this.tree.files.keys()].map((path) => posix.basename(path));
    const name = posix.basename(address);
    const hint = names.includes(name) ? '' : didYouMean(name, names);
    return URL.canParse(address)
      ? `it is not in the tree. Map its URL to a local folder under "remotes" in the config.${hint}`
      : `there is no such file in the tree. Correct the path, or add the file.${hint}`;
  }

  #findResource(address: string, from: Location): Resource | undefined {
    const uri = resolveUri(address, from.resource.uri);
    const embedded = uri === undefined ? undefined : this.#resources.get(uri);
    if (embedded?.file === from.file) return embedded;
    const file = this.#findFile(address, uri, from.file);
    if (file) return this.at(file, '')?.resource;
    for (const other of this.tree.schemas) this.#indexOf(other);
    return uri === undefined ? undefined : this.#resources.get(uri);
  }

  #findFile(address: string, uri: string | undefined, from: SourceFile): SourceFile | undefined {
    const isRelative = !URL.canParse(address) && !address.startsWith('/');
    const byUri =
      uri === undefined
        ? undefined
        : (this.tree.withId(uri) ??
          (isRelative ? this.tree.findNeighbour(address, from) : undefined) ??
          this.tree.find(uri));
    if (byUri || URL.canParse(address)) return byUri;
    if (address.startsWith('/')) return this.tree.findByEnding(address);
    // Trees are often written with paths from the file, whatever its `$id` says.
    const besideFile = resolveUri(address, this.tree.uriOf(from));
    return besideFile === undefined ? undefined : this.tree.find(besideFile);
  }

  #indexOf(file: SourceFile): Map<string, Location> {
    let index = this.#indexes.get(file);
    if (!index) {
      this.#indexes.set(file, (index = new Map()));
      if (isSchema(file.value)) this.#index(file, '', file.value, undefined);
      if (openApiVersion(file))
        for (const pointer of componentPointers(file)) this.at(file, pointer);
    }
    return index;
  }

  #index(file: SourceFile, pointer: string, schema: RawSchema, outer: Resource | undefined): void {
    const object = isRecord(schema) ? schema : {};
    const isVoid = outer !== undefined && this.voidsSiblings(object, outer.dialect);
    const inDraft =
      standardDraft(object['$schema']) ?? outer?.dialect.draft ?? this.options.defaultDraft;
    const id = isVoid ? '' : idOf(object, inDraft);
    const resource =
      outer && withoutFragment(id) === '' ? outer : this.#open(file, pointer, object, id, outer);
    const location = { file, pointer, schema, resource };
    this.#indexOf(file).set(pointer, location);

    const { $anchor, $dynamicAnchor, $recursiveAnchor } = object;
    const { draft } = resource.dialect;
    if (id.includes('#')) resource.anchors.set(id.slice(id.indexOf('#') + 1), location);
    if (typeof $anchor === 'string') resource.anchors.set($anchor, location);
    if (typeof $dynamicAnchor === 'string' && draft === '2020-12') {
      if (!resource.anchors.has($dynamicAnchor)) resource.anchors.set($dynamicAnchor, location);
      resource.dynamicAnchors.set($dynamicAnchor, location);
    }
    if ($recursiveAnchor === true && draft === '2019-09' && pointer === resource.pointer) {
      resource.dynamicAnchors.set('', location);
    }
    for (const name in object) {
      eachSubschema(name, object[name] ?? null, (subschema, path) => {
        this.#index(file, pointer + path, subschema, resource);
      });
    }
  }

  #open(file: SourceFile, pointer: string, schema: JsonObject, id: string, outer?: Resource) {
    const base = outer?.uri ?? this.tree.uriOf(file);
    const resource: Resource = {
      uri: resolveUri(withoutFragment(id), base) ?? base,
      file,
      pointer,
      dialect:
        this.#dialectOf(file, pointer, schema) ?? outer?.dialect ?? this.#dialectOfRoot(file),
      anchors: new Map(),
      dynamicAnchors: new Map(),
    };
    if (this.tree.metaSchemas.has(file)) resource.dialect.isMetaSchema = true;
    this.#resources.set(resource.uri, resource);
    return resource;
  }

  #dialectOfRoot(file: SourceFile): Dialect {
    const version = openApiVersion(file);
    if (!version) return { draft: this.options.defaultDraft, isAssumed: true };
    const named = isRecord(file.value) ? standardDraft(file.value['jsonSchemaDialect']) : undefined;
    // Before 3.1, OpenAPI builds on a draft between 4 and 6 that has no `id`.
    return { draft: named ?? (version < '3.1' ? 'draft-06' : '2020-12'), isOpenApi: true };
  }

  #dialectOf(file: SourceFile, pointer: string, { $schema }: JsonObject): Dialect | undefined {
    if (typeof $schema !== 'string') return undefined;
    const draft = standardDraft($schema);
    if (draft) return { draft };
    if (isStandardUri($schema)) return undefined;
    const uri = resolveUri(withoutFragment($schema), treeOrigin);
    const dialect = customDialect(uri === undefined ? uri : this.tree.find(uri)?.value);
    if (typeof dialect !== 'string') return dialect;
    this.diagnostics.error(file, `${pointer}/$schema`, dialect);
    return undefined;
  }
}
