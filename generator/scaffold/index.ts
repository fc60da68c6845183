import { basename } from 'node:path';
import { loadConfig } from '../config.js';
import { generate } from '../generate.js';
import { loadModel } from '../load/index.js';
import { InputError } from '../problems.js';
import { during } from '../progress.js';
import { askSpecialisms } from './ask.js';
import { checkEmpty, draftFor, publish } from './destination.js';
import { type Plan, planProject, type Spec } from './plan.js';
import { writeProjectFiles } from './project-files.js';
import { addSchemas } from './schemas.js';
import { vendorPackage } from './vendor.js';

export interface ScaffoldOptions {
  /** When empty, the user is asked. */
  specialisms: string[];
  /** A source as `sync --from` takes it. By default, the spec that this package was released with. */
  schemas?: string;
  stubsOnly: boolean;
}

/** Builds a project out of sight and then moves it to `target`, so a failure leaves nothing. */
export async function scaffold(target: string, options: ScaffoldOptions): Promise<Plan> {
  checkEmpty(target);
  const draft = draftFor(target);
  const project = loadConfig(draft);
  await during('Adding the schemas', () => addSchemas(project, options.schemas));

  const spec = readSpec(project.schemas);
  const wanted = options.specialisms.length > 0 ? options.specialisms : await askSpecialisms(spec);
  const plan = planProject(spec, wanted, options.stubsOnly);

  const writeCode = async () => {
    await writeProjectFiles(draft, packageName(target), plan);
    await generate(loadConfig(draft), {});
  };
  // Neither may still be writing when the other's failure clears the draft away.
  const packing = during('Packing adcp-codegen', () => vendorPackage(draft));
  for (const outcome of await Promise.allSettled([packing, writeCode()])) {
    if (outcome.status === 'rejected') throw outcome.reason;
  }
  publish(draft, target);
  return plan;
}

function readSpec(schemas: string): Spec {
  const { adcp, tools } = loadModel(schemas).model;
  if (!adcp?.specialisms.size) {
    throw new InputError(
      'These schemas list no AdCP specialisms, which `init` builds on. ' +
        'For any other tree, run `adcp-codegen generate` in a project of your own.',
    );
  }
  return { ...adcp, tools };
}

/** Fit for npm, Docker and a shell alike. */
function packageName(target: string): string {
  const plain = basename(target).normalize('NFD').replaceAll(/\p{M}/gu, '').toLowerCase();
  const name = plain.match(/[a-z\d]+/g)?.join('-');
  return name && name !== 'adcp-codegen' ? name : 'adcp-agent';
}
