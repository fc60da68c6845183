import { getMediaBuys } from '../spec/index.js';
import { asOf, type Reading } from '../delivery/read.js';
import { refreshDelivery } from '../delivery/remember.js';
import type { Line, MediaBuy } from '../model/buy.js';
import type { Seller } from '../model/services.js';
import { selectBuys } from '../buys/select.js';
import { historyView } from '../buys/history.js';
import { packageStatusView, statusView } from '../buys/views.js';
import { unlessEmpty } from '../base/errors.js';
import { now } from '../base/time.js';
import { sandboxFlag, simulationWarnings } from '../ad-server/choose.js';

const HISTORY_ENTRY_BYTES = 650;
const SNAPSHOT_WAIT_MS = 10_000;

export default getMediaBuys.implement(async (request, context) => {
  const { include_snapshot, include_history } = request;
  const { buys, pagination, errors } = await selectBuys(
    request,
    context,
    (include_history ?? 0) * HISTORY_ENTRY_BYTES,
  );
  const reading = include_snapshot
    ? await refreshDelivery(context, buys, SNAPSHOT_WAIT_MS)
    : undefined;

  const media_buys = [];
  for (const buy of buys) {
    media_buys.push({
      ...statusView(buy, context),
      packages: buy.lines.map((line) => ({
        ...packageStatusView(line, buy, context),
        ...(include_snapshot && snapshotOf(line, buy, reading, context)),
      })),
      history: include_history ? await historyView(context.db, buy, include_history) : undefined,
    });
  }
  return {
    media_buys,
    pagination,
    sandbox: sandboxFlag(buys, context),
    errors: unlessEmpty([...errors, ...simulationWarnings(buys, context)]),
  };
});

function snapshotOf(line: Line, buy: MediaBuy, reading: Reading | undefined, seller: Seller) {
  const report = reading?.of(buy, line);
  if (!report) return { snapshot_unavailable_reason: 'SNAPSHOT_TEMPORARILY_UNAVAILABLE' as const };
  const { impressions, spend, clicks } = report.totals;
  const as_of = asOf(report, line, buy, seller);
  const staleness_seconds = Math.floor((Date.parse(now()) - Date.parse(as_of)) / 1000);
  return { snapshot: { as_of, staleness_seconds, impressions, spend, clicks } };
}
