import { getMediaBuys } from '../spec/index.js';
import type { PackageReport } from '../model/ad-server.js';
import { readReports } from '../buys/delivery.js';
import { selectBuys } from '../buys/select.js';
import { readHistory } from '../buys/store.js';
import { packageStatusView, statusView } from '../buys/views.js';
import { unlessEmpty } from '../base/errors.js';
import { now } from '../base/time.js';
import { fieldWarnings } from '../requests/fields.js';
import { sandboxFlag, simulationWarnings } from '../ad-server/choose.js';

const HISTORY_ENTRY_BYTES = 150;

export default getMediaBuys.implement(async (request, context) => {
  const { include_snapshot, include_history } = request;
  const { buys, pagination, errors } = await selectBuys(
    request,
    context,
    (include_history ?? 0) * HISTORY_ENTRY_BYTES,
  );
  const reportOf = include_snapshot ? await readReports(context, buys) : undefined;

  const media_buys = [];
  for (const buy of buys) {
    media_buys.push({
      ...statusView(buy, context),
      packages: buy.lines.map((line) => ({
        ...packageStatusView(line, buy, context),
        snapshot: reportOf && snapshotOf(reportOf(buy, line)),
      })),
      history: include_history ? await readHistory(context.db, buy, include_history) : undefined,
    });
  }
  return {
    media_buys,
    pagination,
    sandbox: sandboxFlag(buys, context),
    errors: unlessEmpty([
      ...errors,
      ...simulationWarnings(buys, context),
      ...fieldWarnings('get_media_buys', request, context),
    ]),
  };
});

function snapshotOf({ totals: { impressions, spend, clicks } }: PackageReport) {
  return { as_of: now(), staleness_seconds: 0, impressions, spend, clicks };
}
