import { updateMediaBuy } from '../spec/index.js';
import { sandboxFlag } from '../ad-server/choose.js';
import { reviseBuy } from '../buys/revise.js';
import { packageView, summaryView } from '../buys/views.js';

export default updateMediaBuy.implement(async (request, context) =>
  reviseBuy({ request }, context, (buy, touched) => ({
    ...summaryView(buy, context),
    media_buy_status: buy.status,
    implementation_date: buy.updatedAt,
    affected_packages: touched.map((line) => packageView(line, buy, context)),
    sandbox: sandboxFlag([buy], context),
  })),
);
