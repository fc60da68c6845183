/** The global types and classes of JavaScript, Node and TypeScript, which no generated name hides. */
export const globalNames: ReadonlySet<string> = new Set(
  `AbortController AbortSignal AggregateError Array ArrayBuffer ArrayLike AsyncGenerator
  AsyncIterable AsyncIterator Atomics Awaited BigInt Blob Boolean BroadcastChannel Buffer Capitalize
  Console Crypto CryptoKey CustomEvent DataView Date Disposable DOMException Error ErrorEvent
  ErrorOptions EvalError Event EventSource EventTarget Exclude Extract File FormData Function
  Generator Headers Infinity InstanceType Intl Iterable Iterator JSON Lowercase Map Math
  MessageChannel MessageEvent MessagePort NaN Navigator NoInfer NonNullable Number Object Omit
  Parameters Partial Performance Pick Promise PromiseLike PropertyDescriptor PropertyKey Proxy
  RangeError ReadableStream Readonly ReadonlyArray ReadonlyMap ReadonlySet Record ReferenceError
  Reflect RegExp Request RequestInit Required Response ResponseInit ReturnType Set Storage String
  Symbol SyntaxError Temporal TextDecoder TextEncoder TransformStream TypeError Uint8Array Uppercase
  URIError URL URLPattern URLSearchParams WeakMap WeakRef WeakSet WebAssembly WebSocket
  WritableStream`.split(/\s+/),
);
