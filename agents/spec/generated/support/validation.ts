export * from '../../../../runtime/validation/index.js';
