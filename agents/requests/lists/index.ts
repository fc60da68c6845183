import type { FieldName } from 'adcp-codegen/runtime/internal';
import type { ListedSubjects } from '../../model/field-lists.js';
import { orderFields } from './orders.js';
import { otherFields } from './others.js';

export const coreFields = { ...orderFields, ...otherFields } satisfies {
  [Subject in keyof ListedSubjects]: Record<FieldName<ListedSubjects[Subject]>, unknown>;
};

const packages = ['create_media_buy.packages', 'update_media_buy.new_packages'];
const packageUpdates = ['update_media_buy.packages'];

/** Where each subject that is no tool stands in the requests. */
export const places: Record<string, string[]> = {
  package: packages,
  package_update: packageUpdates,
  creative_assignment: [...packages, ...packageUpdates].map((it) => `${it}.creative_assignments`),
  purchase: ['buy_products.purchases'],
  package_control: ['control_media_buy.packages'],
  refinement: ['refine_proposals.refinements'],
  criteria: ['list_products', 'request_proposals', 'refine_proposals.refinements'].map(
    (holder) => `${holder}.criteria`,
  ),
};

/** These go on without an unsupported field, and name it in `errors[]`. The others refuse it. */
export const warningTools = [
  'get_products',
  'get_media_buys',
  'get_media_buy_delivery',
  'get_signals',
];
