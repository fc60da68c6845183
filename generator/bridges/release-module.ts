import { posix } from 'node:path';
import type { BridgePlan, PlannedMessage } from '../compare/bridge/types.js';
import type { Direction, Sides } from '../compare/sides.js';
import { Imports } from '../emit/imports.js';
import { layout } from '../emit/layout.js';
import { render } from '../emit/render.js';
import { importPath, literal, propertyKey, quote } from '../emit/source.js';
import { resolve } from '../emit/validators/inspect.js';
import { ValidatorModule } from '../emit/validators/module.js';
import { isShared } from '../emit/validators/schema.js';
import type { AdcpModel, SchemaDocument } from '../model/types.js';
import { functionsType } from './functions-type.js';
import { StepsPrinter } from './print-steps.js';

export interface ReleaseModule {
  /** `3.0`. */
  release: string;
  specs: Sides<AdcpModel>;
  plan: BridgePlan;
  /** How imports reach the handlers' folder from the output folder. */
  handlersPath: string;
  rootPath: string;
  /** The seller core's decisions for this release, as an import. */
  supplied?: string;
  /** Whether the earlier release's types are generated. */
  hasTypes: boolean;
}

const declared = 'v Array Bridge EarlierErrorCode release unknownErrorCodes';

/** The text of `releases/X.Y.ts`. */
export function emitReleaseModule(module: ReleaseModule): string {
  const { release, specs, plan, handlersPath, supplied } = module;
  const file = layout.release(release);
  const imports = new Imports(declared.split(' '));
  const importType = (name: string) => imports.type(name, 'adcp-codegen/runtime/internal');
  importType('EarlierRelease');
  const fromHandlers = (path: string) => `${posix.join('..', handlersPath, path)}.js`;
  // The checks are placed as if this file were the validators of a schema.
  const host = { module: posix.join('..', file.replace(/\.ts$/, '')) } as SchemaDocument;
  const checks = new ValidatorModule(host, imports, module.rootPath);
  const steps = new StepsPrinter((schema) => {
    const node = resolve(schema);
    return checks.routine({ kind: isShared(node) ? 'check' : 'test', node });
  });

  const tools = plan.tools.map((tool) => {
    const message = (direction: Direction, schema: string) => {
      const document = tool.old[direction];
      const planned: PlannedMessage = tool[direction];
      const validators = importPath(file, layout.validators(document));
      return {
        direction,
        check: imports.value(`check${document.name}`, validators),
        schema: imports.value(
          schema,
          importPath(file, layout.earlier(release, layout.wire(tool.old))),
        ),
        fields:
          direction === 'response' &&
          imports.value(
            layout.fieldsName(tool.old),
            importPath(file, layout.earlier(release, layout.fields)),
          ),
        steps:
          planned.steps && steps.refer(planned.steps, direction === 'request' ? 'lift' : 'lower'),
      };
    };
    return {
      key: propertyKey(tool.new.name),
      messages: [message('request', 'inputSchema'), message('response', 'outputSchema')],
      envelope: literal(tool.old.adcp?.envelope ?? []),
    };
  });
  const ownFile = `${posix.join(handlersPath.replace(/^(\.+(\/|$))+/, ''), layout.bridge(release))}.ts`;
  const functions = [
    ...(supplied ? [imports.default('supplied', supplied)] : []),
    imports.default('own', fromHandlers(layout.bridge(release))),
  ];
  if (steps.toString()) importType('Steps');
  return render('earlier-release.ts.hbs', {
    release,
    version: quote(specs.old.version),
    newest: specs.new.version,
    file: quote(ownFile),
    errorCodes: [...specs.old.errorCodes.keys()].map(quote),
    unknownErrorCodes: [...specs.new.errorCodes.keys()]
      .filter((code) => !specs.old.errorCodes.has(code))
      .map(quote),
    bridge: functionsType(plan, imports, file, module.hasTypes),
    hasTypes: module.hasTypes,
    functions,
    tools,
    steps: steps.toString(),
    checks: checks.toString(),
    usesRuntime: tools.length > 0,
    imports: imports.toString() + checks.formatImports,
  });
}
