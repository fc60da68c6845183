import { updateMediaBuy } from '../spec/index.js';
import { changeBuy } from '../buys/place.js';
import { updateOf } from '../buys/replies.js';

export default updateMediaBuy.implement(async (change, context) =>
  changeBuy({ change, tool: 'update_media_buy', replyOf: updateOf }, context),
);
