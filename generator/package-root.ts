import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** This package's folder, whether it runs from its sources or from `dist/`. */
export const packageRoot = dirname(
  createRequire(import.meta.url).resolve('adcp-codegen/package.json'),
);

export const runsFromSource = import.meta.filename.endsWith('.ts');
