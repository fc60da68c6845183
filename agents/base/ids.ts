import { hash } from 'node:crypto';

/** A short id that is the same whenever its parts are. */
export function digest(...parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts), 'hex').slice(0, 24);
}

/** A package's id holds its buy's, because `sync_creatives` names only the package. */
export function packageIdOf(mediaBuyId: string, index: number): string {
  return `${mediaBuyId}_${index + 1}`;
}

export function mediaBuyIdOf(packageId: string): string {
  return packageId.replace(/_\d+$/, '');
}

/** Parts a product's id from the targeting that a search has bound to it. */
export const CONFIGURED = '~for~';

/** The id in the catalogue, also of a product that a search has configured. */
export function catalogueIdOf(productId: string): string {
  return productId.split(CONFIGURED, 1)[0]!;
}
