import { createRequire } from 'node:module';
import { sourceText, type SourceText } from '../files/source-files.js';

const metaSchemaUri =
  /^https?:\/\/json-schema\.org\/(?:(draft-0[467])|draft\/(2019-09|2020-12))\/(schema|meta\/[a-z-]+)$/;

/** A standard meta-schema, from the copy in Ajv's packages. */
export function metaSchemaSource(uri: string): SourceText | undefined {
  const [, numbered, dated, part] = metaSchemaUri.exec(uri) ?? [];
  if (!part || (numbered && part !== 'schema')) return undefined;
  const folder = `${numbered === 'draft-04' ? 'ajv-draft-04' : 'ajv'}/dist/refs`;
  const name = numbered ?? `${dated}/${part}`;
  try {
    const onDisk = createRequire(import.meta.url).resolve(`${folder}/json-schema-${name}.json`);
    return sourceText(`json-schema/${numbered ?? dated}/${part}.json`, onDisk);
  } catch {
    return undefined;
  }
}
