// Follows the spec until you edit this file (stub 1048a38e-91c58b68ea55).
import { exact } from 'adcp-codegen/runtime';
import { getSignals } from '../tools/get-signals.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getSignals.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    signals: [
      {
        signal_ref: {
          scope: 'product',
          signal_id: 'example',
        },
        signal_agent_segment_id: 'example',
        name: 'example',
        description: 'example',
        value_type: 'binary',
        signal_type: 'marketplace',
        deployments: [
          {
            type: 'platform',
            platform: 'example',
            is_live: false,
            // Optional: account, activation_key, estimated_activation_duration_minutes,
            // deployed_at
          },
        ],
        // Optional: restricted_attributes, policy_categories, taxonomy,
        // segmentation_criteria, criteria_url, data_sources, methodology,
        // audience_expansion, device_expansion, refresh_cadence, lookback_window, and 14 more
      },
    ],
    cache_scope: 'public',
    // Optional: errors, incomplete, wholesale_feed_version, pricing_version,
    // pagination, sandbox, ext
  });
});
