// What a bundler for a browser takes for adcp-codegen/runtime. The rest of it is the server.
export { exact } from './exact.js';
