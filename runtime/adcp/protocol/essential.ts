/** Whether an object with these fields is a record or an error, which no reply may leave out. */
export function namesEssential(fields: Iterable<string>): boolean {
  return [...fields].some((name) => /_id$|^(message|errors)$/.test(name));
}
