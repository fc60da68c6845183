import * as v from '../../../support/validation.js';
import { checkAudioChannelLayout } from '../../enums/audio-channel-layout.js';
import { checkProvenance } from '../provenance.js';

const choices = /* @__PURE__ */ v.choices([16, 24, 32]);

export function checkAudioAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'audio', at); break;
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'duration_ms': valid = v.integer(item, at) &&
        (item >= 0 || v.minimum(item, 0, at)); break;
      case 'file_size_bytes': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'container_format': valid = typeof item === 'string' || v.string(item, at); break;
      case 'codec': valid = typeof item === 'string' || v.string(item, at); break;
      case 'sampling_rate_hz': valid = v.integer(item, at); break;
      case 'channels': valid = checkAudioChannelLayout(item, at); break;
      case 'bit_depth': valid = v.integer(item, at) && v.member(item, choices, at); break;
      case 'bitrate_kbps': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'loudness_lufs': valid = v.number(item, at); break;
      case 'true_peak_dbfs': valid = v.number(item, at); break;
      case 'transcript_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 2 || v.missing(report, value, ['asset_type', 'url']);
}
