import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type Handlebars from 'handlebars';
import { packageRoot } from '../package-root.js';

/** Loaded on first use, and as its one-file build, which loads in a quarter of the time. */
const handlebars = () =>
  createRequire(import.meta.url)('handlebars/dist/handlebars.js') as typeof Handlebars;

const compiled = new Map<string, HandlebarsTemplateDelegate>();

/** Fills a layout from `templates/`. Values go in as they are: escape them with `source.ts`. */
export function render(template: string, values: object): string {
  let fill = compiled.get(template);
  if (!fill) {
    const layout = readFileSync(join(packageRoot, 'templates', template), 'utf8');
    fill = handlebars().compile(layout.replaceAll('\r\n', '\n'), { noEscape: true, strict: true });
    compiled.set(template, fill);
  }
  return fill(values);
}
