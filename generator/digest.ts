import { hash } from 'node:crypto';

export function digest(content: string | Buffer, length = 32): string {
  return hash('sha256', content).slice(0, length);
}
