import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hasBridgeFunctions } from '../bridge-functions.js';
import type { Config } from '../config.js';
import { planBridge } from '../compare/bridge/index.js';
import { Comparison } from '../compare/index.js';
import { digest } from '../digest.js';
import { earlierReplies, emitEarlierReplies } from '../emit/client.js';
import { closureDigests } from '../emit/closure-digests.js';
import { emitFields } from '../emit/fields/index.js';
import { withHeader } from '../emit/header.js';
import { emitWithoutSupport, type EmitOptions, type Output } from '../emit/index.js';
import { layout } from '../emit/layout.js';
import { render } from '../emit/render.js';
import { quote } from '../emit/source.js';
import { WireSchemas } from '../emit/wire/index.js';
import { coreFolder, kitsOf } from '../kits.js';
import type { Files, Model, SchemaNode, ToolModel } from '../model/types.js';
import { loadEarlier, type ReleaseModel } from './load.js';
import { emitReleaseModule } from './release-module.js';
import { shareDocuments } from './share.js';

/** What serves the earlier releases of the config's tree, beside the output for `model`. */
export async function emitBridges(
  model: Model,
  config: Config,
  options: EmitOptions,
): Promise<Output> {
  const earlier = loadEarlier(config, model);
  const newest = model as ReleaseModel;
  const hasTypes = hasBridgeFunctions(config);
  const {
    handlersPath,
    outPath,
    rootPath = '..',
    reuse = (_name, _inputs, make) => make(),
  } = options;
  const comparison = new Comparison();
  const emitted = [...newest.documents];
  const newestInputs = inputsOf(newest);

  const parts = [...earlier].map(async ([release, old]): Promise<[string, string][]> => {
    const documents = shareDocuments(old, `v${release}`, emitted, comparison.prints);
    emitted.push(...documents);
    // A text that is not a file is named by its schema's path, which every release has.
    const reuseApart: typeof reuse = (name, inputs, make) =>
      reuse(name.includes(':') ? `${release}:${name}` : name, inputs, make);
    const schemas = emitWithoutSupport(
      { documents, tools: [] },
      {
        handlersPath,
        outPath,
        rootPath,
        parts: hasTypes ? 'all' : 'validators',
        checksOnly: true,
        reuse: reuseApart,
      },
    );

    const source = `AdCP ${old.adcp.version} and ${newest.adcp.version}`;
    const path = layout.release(release);
    const core = layout.bridge(release);
    const isSupplied = kitsOf(config).length > 0 && existsSync(join(coreFolder, `${core}.ts`));
    const supplied = isSupplied ? `adcp-codegen/agents/${core}` : undefined;
    const inputs = digest(newestInputs + inputsOf(old) + hasTypes);
    const text = await reuse(path, inputs, async () => {
      const plan = planBridge({ old, new: newest }, comparison);
      const specs = { old: old.adcp, new: newest.adcp };
      const body = emitReleaseModule({
        release,
        specs,
        plan,
        handlersPath,
        rootPath,
        supplied,
        hasTypes,
      });
      return withHeader(path, source, body);
    });
    const inputsOfDocument = closureDigests(old.documents);
    const replies = old.tools.map((tool) => [layout.fieldsName(tool), loweredPart(tool)] as const);
    const fields = await emitFields(old, replies, (id, document, make) => {
      return reuseApart(`fields:${id}`, inputsOfDocument(document), async () => make());
    });
    return [[path, text], ...ownFiles(release, old, newest, fields), ...(await schemas).files];
  });

  const files: Files = new Map((await Promise.all(parts)).flat());
  const stubs = [...earlier.keys()].map((release) => {
    const module = `../${outPath}/${layout.release(release)}`.replace('/./', '/');
    const releaseModule = quote(module.replace(/ts$/, 'js'));
    const text = render('bridge.ts.hbs', { release, releaseModule });
    return { tool: `AdCP ${release}`, module: layout.bridge(release), exportName: 'Bridge', text };
  });
  return { files, stubs };
}

/** A task's result is lowered apart, as a reply of the task's own tool. */
function loweredPart({ name, response: { root } }: ToolModel): SchemaNode {
  if (name !== 'get_task_status') return root;
  const properties = new Map(root.properties);
  properties.delete('result');
  return { ...root, properties };
}

function inputsOf({ documents, tools, adcp }: ReleaseModel): string {
  const facts = tools.map(({ name, hasHandler, adcp }) => [name, hasHandler, adcp]);
  const digests = documents.map((document) => document.digest);
  return digest(JSON.stringify([digests, facts, adcp.version, [...adcp.errorCodes.keys()]]));
}

/** Its complete schemas, for `tools/list`, and its replies' declared fields, for what functions write. */
function ownFiles(
  release: string,
  model: ReleaseModel,
  newest: Model,
  fields: string,
): [string, string][] {
  const wire = new WireSchemas(model);
  const file = (name: string, body: string): [string, string] => {
    const path = layout.earlier(release, name);
    return [path, withHeader(path, `AdCP ${model.adcp.version}`, body)];
  };
  const tools = model.tools.map((tool) => file(layout.wire(tool), wire.toolModule(tool)));
  return [
    ...tools,
    file(layout.definitions, wire.definitionsModule()),
    file(layout.fields, fields),
    file(
      earlierReplies,
      emitEarlierReplies(model, newest.tools, layout.earlier(release, earlierReplies)),
    ),
  ];
}
