const uuidForm = /^[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}$/i;

export function isUuid(text: string): boolean {
  return uuidForm.test(text);
}

/** RFC 6901. */
export function isJsonPointer(text: string): boolean {
  return text === '' || (text.startsWith('/') && !/~(?![01])/.test(text));
}

export function isRelativeJsonPointer(text: string): boolean {
  const rest = text.replace(/^(?:0|[1-9]\d*)/, '');
  return rest.length < text.length && (rest === '#' || isJsonPointer(rest));
}

/** ECMA-262 in Unicode mode, as JSON Schema recommends for patterns. */
export function isRegex(text: string): boolean {
  try {
    RegExp(text, 'u');
    return true;
  } catch {
    return false;
  }
}

/** RFC 4648 with its padding, in either alphabet, and in one line or many. */
export function isBase64(text: string): boolean {
  const joined = text.replace(/\r?\n/g, '');
  return joined.length % 4 === 0 && /^[\w+/-]*={0,2}$/.test(joined);
}
