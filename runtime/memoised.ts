/** Works out the result once for each object, and keeps it for as long as the object lives. */
export function memoised<Key extends object, Result extends object>(make: (key: Key) => Result) {
  const results = new WeakMap<Key, Result>();
  return (key: Key): Result => results.get(key) ?? results.set(key, make(key)).get(key)!;
}
