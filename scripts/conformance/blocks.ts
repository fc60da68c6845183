import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoRoot } from '../peers.js';

export interface Block {
  language: string;
  code: string;
  /** The file that the sentence before the block ends by naming. */
  file: string | undefined;
}

/** The code blocks of a page of the manual. */
export function blocksOf(page: string): Block[] {
  const text = readFileSync(join(repoRoot, 'docs', page), 'utf8');
  const found = text.matchAll(/(?:`([\w./-]+)`:\n\n)?^```(\w+)\n(.*?)^```/gms);
  return Array.from(found, ([, file, language = '', code = '']) => ({ file, language, code }));
}
