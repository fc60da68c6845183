import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Handlebars from 'handlebars';
import { packageRoot } from '../package-root.js';

const compiled = new Map<string, HandlebarsTemplateDelegate>();

/** Fills a layout from `templates/`. Values go in as they are: escape them with `source.ts`. */
export function render(template: string, values: object): string {
  let fill = compiled.get(template);
  if (!fill) {
    const layout = readFileSync(join(packageRoot, 'templates', template), 'utf8');
    fill = Handlebars.compile(layout.replaceAll('\r\n', '\n'), { noEscape: true, strict: true });
    compiled.set(template, fill);
  }
  return fill(values);
}
