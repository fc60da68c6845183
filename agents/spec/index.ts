// The wire as the core knows it. The types are its own; the checks are the project's.
export { findTool, spec } from './project.js';
export * from './tools.js';
export type * from './generated/types.js';
export * from './validators.js';
