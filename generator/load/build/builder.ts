import { isRecord, pointerSegment, type JsonObject } from '../../../runtime/json.js';
import { digest } from '../../digest.js';
import { keywordsInForce } from '../resolve/check-keywords.js';
import type { Diagnostics } from '../files/diagnostics.js';
import type { Location, Resolver } from '../resolve/resolver.js';
import type { SourceFile } from '../files/source-files.js';
import { isSchema } from '../resolve/keywords.js';
import { componentPointers, openApiVersion } from '../resolve/openapi.js';
import { decodeUriPart } from '../resolve/uri.js';
import { readDiscriminator, type Discriminator } from './discriminators.js';
import { admitNull } from './nullable.js';
import { documentName, stem } from '../../model/names.js';
import { readNode } from './read-node.js';
import type { ModelOptions, SchemaDocument, SchemaNode } from '../../model/types.js';

const opensInKubernetes = [
  'x-kubernetes-preserve-unknown-fields',
  'x-kubernetes-embedded-resource',
];

/** Builds the graph of nodes for the files asked for and all that they refer to. */
export class Builder {
  readonly documents = new Map<SourceFile, SchemaDocument>();
  readonly locations = new Map<SchemaNode, Location>();
  /** Definitions and the targets of references: the nodes that get a name. */
  readonly shared = new Set<SchemaNode>();
  /** The anchor that each dynamic reference looks for. */
  readonly dynamicRefs = new Map<SchemaNode, string>();
  readonly discriminators = new Map<SchemaNode, Discriminator>();
  readonly #nodes = new Map<Location, SchemaNode>();
  // A queue, not recursion: a chain of references can be longer than the stack.
  readonly #unread: [SchemaNode, Location][] = [];

  constructor(
    private readonly resolver: Resolver,
    private readonly options: ModelOptions,
    private readonly diagnostics: Diagnostics,
    private readonly isAdcp: boolean,
  ) {}

  get keepsDescriptions(): boolean {
    return this.options.descriptions;
  }

  build(file: SourceFile): SchemaDocument {
    const document = this.#document(file);
    this.readQueued();
    return document;
  }

  readQueued(): void {
    for (let next; (next = this.#unread.pop());) this.#read(...next);
  }

  /** The node for a location, which is made and queued on first use. */
  node(location: Location, document = this.#document(location.file)): SchemaNode {
    let node = this.#nodes.get(location);
    if (!node) {
      node = { document, file: location.file.path, pointer: location.pointer };
      this.#add(node, location);
    }
    return node;
  }

  #add(node: SchemaNode, location: Location): void {
    this.#nodes.set(location, node);
    this.locations.set(node, location);
    this.#unread.push([node, location]);
  }

  #document(file: SourceFile): SchemaDocument {
    const known = this.documents.get(file);
    if (known) return known;
    const root = { file: file.path, pointer: '' } as SchemaNode;
    root.document = {
      path: file.path,
      module: stem(file.path),
      name: documentName(file.path, isRecord(file.value) && file.value['title']),
      root,
      named: [],
      digest: `${this.isAdcp} ${digest(file.within === undefined ? file.text : JSON.stringify(file.value))}`,
      allowsSchemaKey: !this.isAdcp,
      isContainer: openApiVersion(file) !== undefined,
      dependencies: new Set(),
    };
    this.documents.set(file, root.document);
    const location = this.resolver.at(file, '');
    if (location) this.#add(root, location);
    else this.diagnostics.error(file, '', 'A schema must be an object, true or false.');
    return root.document;
  }

  #read(node: SchemaNode, location: Location): void {
    const { file, pointer, schema: raw, resource } = location;
    if (!isRecord(raw)) {
      if (!raw) node.never = true;
      return;
    }
    if (pointer === '' && node.document.isContainer) return this.#readComponents(file);
    const diagnostics = this.diagnostics;
    const isBare = this.resolver.voidsSiblings(raw, resource.dialect);
    const own = isBare ? { $ref: raw['$ref'] ?? null } : raw;
    const schema = keywordsInForce(own, location, diagnostics);
    const child = (...keys: (string | number)[]) => {
      const path = `${pointer}/${keys.map(pointerSegment).join('/')}`;
      return this.node(this.resolver.at(file, path) as Location, node.document);
    };
    readNode({ node, schema, location, child, options: this.options, diagnostics });
    if (this.isAdcp && raw['x-adcp-open-payload'] === true) node.staysOpen = true;
    if (opensInKubernetes.some((key) => raw[key] === true)) node.isOpen = true;
    for (const keyword of ['$defs', 'definitions']) {
      if (!schema[keyword]) continue;
      for (const [key, member] of Object.entries(schema[keyword])) {
        if (isSchema(member)) this.shared.add(child(keyword, key));
      }
    }
    if (pointer === resource.pointer) {
      for (const anchor of resource.dynamicAnchors.values()) this.shared.add(this.node(anchor));
    }
    this.#readReferences(node, schema, location);
    // AdCP's arms all list their tags, so there a discriminator adds nothing.
    const discriminator = !this.isAdcp && readDiscriminator(location, this.resolver, diagnostics);
    if (discriminator) this.discriminators.set(node, discriminator);
    if (schema['nullable'] === true) admitNull(node, location, this);
  }

  #readComponents(file: SourceFile): void {
    for (const pointer of componentPointers(file)) {
      const location = this.resolver.at(file, pointer);
      if (location) this.shared.add(this.node(location));
      else this.diagnostics.warn(file, pointer, 'This is not a schema, so it is left out.');
    }
  }

  #readReferences(node: SchemaNode, schema: JsonObject, location: Location): void {
    for (const keyword of ['$ref', '$dynamicRef', '$recursiveRef']) {
      const reference = schema[keyword];
      if (typeof reference !== 'string') continue;
      const isStrayRecursion =
        keyword === '$recursiveRef' && location.resource.dialect.draft !== '2019-09';
      const target =
        (isStrayRecursion && this.resolver.recursiveAnchorAround(location)) ||
        this.resolver.resolve(reference, location, keyword);
      if (!target) continue;
      let holder = node;
      if (node.ref) {
        // A node holds one reference, so a second becomes an `allOf` member.
        holder = {
          document: node.document,
          file: node.file,
          pointer: `${node.pointer}/${keyword}`,
        };
        this.locations.set(holder, location);
        (node.allOf ??= []).push(holder);
      }
      holder.ref = this.node(target);
      this.shared.add(holder.ref);
      const anchor = decodeUriPart(reference.split('#')[1] ?? '');
      if (keyword !== '$ref' && target.resource.dynamicAnchors.get(anchor) === target) {
        this.dynamicRefs.set(holder, anchor);
      }
    }
  }
}
