import { controlMediaBuy, type UpdateMediaBuyRequest } from '../spec/index.js';
import { reviseBuy } from '../buys/revise.js';
import { routedActions } from '../lifecycle/commitment.js';
import { checkFields, listedFields } from '../requests/fields.js';

/** Each control is a field of an update, under the same name. */
export default controlMediaBuy.implement(async (request, context) => {
  checkFields('control_media_buy', request, context);
  checkFields('package_control', request.packages, context, 'packages');
  const packages = request.packages?.map((each) => listedFields('package_control', each, context));
  const update = { ...listedFields('control_media_buy', request, context), packages };
  return reviseBuy({ request: update as UpdateMediaBuyRequest }, context, (buy, touched) => ({
    status: 'completed' as const,
    media_buy_id: buy.id,
    revision: buy.revision,
    media_buy_status: buy.status,
    implementation_date: buy.updatedAt,
    affected_package_ids: touched.map((line) => line.package.package_id),
    available_actions: routedActions(buy, context),
  }));
});
