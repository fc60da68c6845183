import type { ModelOptions } from './types.js';

export const defaultModelOptions: ModelOptions = {
  descriptions: true,
  objects: 'exact',
  formats: 'assert',
  typeNames: 'prefixed',
  rename: {},
  refSiblings: 'apply',
  defaultDraft: '2020-12',
  remotes: {},
};
