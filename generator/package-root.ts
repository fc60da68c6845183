import { join } from 'node:path';

export const runsFromSource = import.meta.filename.endsWith('.ts');

/** This package's folder. When built, this code is in `dist/generator/cli/`. */
export const packageRoot = join(import.meta.filename, runsFromSource ? '../..' : '../../../..');
