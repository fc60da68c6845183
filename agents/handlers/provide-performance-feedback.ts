import { providePerformanceFeedback } from '../spec/index.js';
import { getBuy } from '../buys/store.js';
import { creativeSizes } from '../creatives/store.js';
import { refuse } from '../base/errors.js';
import { now, toUtc } from '../base/time.js';
import { sandboxFlag } from '../ad-server/choose.js';

// Feedback is kept in the `feedback` table, for your own optimisation to read.
export default providePerformanceFeedback.implement(async (request, context) => {
  const { media_buy_id, package_id, creative_id, measurement_period: period } = request;
  const buy = await getBuy(context, media_buy_id);
  if (package_id && !buy.lines.some((line) => line.package.package_id === package_id)) {
    refuse('PACKAGE_NOT_FOUND', 'The buy has no such package.', 'package_id');
  }
  if (creative_id && (await creativeSizes(context.db, buy.scope, [creative_id])).size === 0) {
    refuse('CREATIVE_NOT_FOUND', 'There is no such creative.', 'creative_id');
  }
  const field = 'measurement_period';
  if (toUtc(period.end, `${field}.end`) < toUtc(period.start, `${field}.start`)) {
    refuse('INVALID_REQUEST', 'The period ends before it starts.', field);
  }

  const { performance_index, metric_type, feedback_source } = request;
  const feedback = {
    package_id,
    creative_id,
    period,
    performance_index,
    metric_type,
    feedback_source,
  };
  return context.commit(async (db) => {
    const body = JSON.stringify(feedback);
    await db
      .insertInto('feedback')
      .values({ caller_id: buy.callerId, media_buy_id, created_at: now(), body })
      .execute();
    return { success: true, sandbox: sandboxFlag([buy], context) };
  });
});
