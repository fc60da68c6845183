import { controlMediaBuy } from '../spec/index.js';
import { changeBuy } from '../buys/place.js';
import { controlOf } from '../buys/replies.js';

export default controlMediaBuy.implement(async (change, context) =>
  changeBuy({ change, tool: 'control_media_buy', replyOf: controlOf }, context),
);
