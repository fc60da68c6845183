import type { ModelOptions } from './types.js';

export const defaultModelOptions: ModelOptions = {
  descriptions: true,
  objects: 'exact',
  formats: 'assert',
  refSiblings: 'apply',
  defaultDraft: '2020-12',
  remotes: {},
};
