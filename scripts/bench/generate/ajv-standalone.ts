import { readFileSync, writeFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import formats from 'ajv-formats';

const read = (path: string): unknown => JSON.parse(readFileSync(path, 'utf8'));
const { paths, entries } = read('job.json') as { paths: string[]; entries: string[] };

const ajv = new Ajv({ strict: false, code: { source: true } });
formats.default(ajv);
for (const path of paths) ajv.addSchema(read(`schemas/${path}`) as object, `/${path}`);
const exported = Object.fromEntries(entries.map((path, at) => [`validate${at}`, `/${path}`]));
writeFileSync('validators.js', standalone.default(ajv, exported));
