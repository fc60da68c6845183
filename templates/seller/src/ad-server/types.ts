// What an adapter for your ad server implements, and what it is given.
export type * from '../../generated/seller/model/ad-server.js';
