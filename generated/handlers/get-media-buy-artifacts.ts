// Follows the spec until you edit this file (stub ada14883-20ab2a4cbbe0).
import { exact } from 'adcp-codegen/runtime';
import { getMediaBuyArtifacts } from '../tools/get-media-buy-artifacts.js';

// `.stub` marks a placeholder. Change it to `.implement` when the body is real.
export default getMediaBuyArtifacts.stub(async (_request, _context) => {
  // `exact` puts each error on its own line. The reply is checked without it too.
  return exact({
    media_buy_id: 'example',
    artifacts: [
      {
        record_id: 'example',
        artifact: {
          property_rid: 'example',
          artifact_id: 'example',
          assets: [
            {
              type: 'text',
              content: 'example',
              // Optional: role, content_format, language, heading_level, provenance
            },
          ],
          // Optional: variant_id, format_id, url, published_time, last_update_time,
          // metadata, provenance, identifiers
        },
        // Optional: timestamp, package_id, country, channel, brand_context,
        // local_verdict
      },
    ],
    // Optional: collection_info, pagination, ext
  });
});
