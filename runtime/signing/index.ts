// What a buyer needs. Nothing in this folder imports the server or the database.
export type { KeySource } from './agent-keys.js';
export { signingKey } from './keys.js';
export type { NonceStore } from './nonces.js';
export { SignatureError } from './profile.js';
export { createRequestSigner, type RequestSignerOptions } from './sign.js';
