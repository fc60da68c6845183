import { pointerSegment } from '../../../runtime/json.js';
import { didYouMean } from '../../suggest.js';
import type { Part, Reader } from './reader.js';

export const methods = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'query'];

const ofOperations = 'tags operationId externalDocs parameters responses deprecated security';

/** Those that are read or do no harm, besides `summary`, `description` and extensions. */
const fields = {
  'a path': `${methods.join(' ')} trace additionalOperations servers parameters`,
  'an OpenAPI 3 operation': `${ofOperations} requestBody callbacks servers`,
  'a Swagger operation': `${ofOperations} consumes produces schemes requestBody`,
  'an OpenAPI 3 parameter':
    'name in required deprecated allowEmptyValue style explode allowReserved schema content example examples',
  'an OpenAPI 3 body': 'content required headers links',
  'a media type': 'schema encoding example examples itemSchema itemEncoding prefixEncoding',
};

/** Many operations share one parameter or reply. */
const checked = new WeakSet<object>();

/** A misspelt field, or one from the other version of OpenAPI, would be lost in silence. */
export function warnOfStrays(part: Part, kind: keyof typeof fields, reader: Reader): void {
  if (checked.has(part.schema)) return;
  checked.add(part.schema);
  const known = ['summary', 'description', ...fields[kind].split(' ')];
  for (const key of Object.keys(part.schema)) {
    if (known.includes(key) || key.startsWith('x-')) continue;
    const message = `"${key}" is not a field of ${kind}, so it is ignored.${didYouMean(key, known)}`;
    reader.warn({ ...part, pointer: `${part.pointer}/${pointerSegment(key)}` }, message);
  }
}
