import { getMediaBuys } from '../generated/tools/get-media-buys.js';
import type { PackageReport } from '../src/ad-server/types.js';
import { readReports } from '../src/buys/delivery.js';
import { selectBuys } from '../src/buys/select.js';
import { readHistory } from '../src/buys/store.js';
import { packageStatusView, statusView } from '../src/buys/views.js';
import { unlessEmpty } from '../src/errors.js';
import { now } from '../src/time.js';

export default getMediaBuys.implement(async (request, context) => {
  const { include_snapshot, include_history } = request;
  const { buys, pagination, errors } = await selectBuys(request, context);
  const reportOf = include_snapshot ? await readReports(context, buys) : undefined;

  const media_buys = [];
  for (const buy of buys) {
    media_buys.push({
      ...statusView(buy),
      packages: buy.lines.map((line) => ({
        ...packageStatusView(line, buy),
        snapshot: reportOf && snapshotOf(reportOf(buy, line)),
      })),
      history: include_history ? await readHistory(context.db, buy, include_history) : undefined,
    });
  }
  return { media_buys, pagination, errors: unlessEmpty(errors) };
});

function snapshotOf({ totals: { impressions, spend, clicks } }: PackageReport) {
  return { as_of: now(), staleness_seconds: 0, impressions, spend, clicks };
}
