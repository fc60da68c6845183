import * as v from '../../../support/validation.js';
import { checkAudioChannelLayout } from '../../enums/audio-channel-layout.js';
import { checkFrameRateType } from '../../enums/frame-rate-type.js';
import { checkGopType } from '../../enums/gop-type.js';
import { checkMoovAtomPosition } from '../../enums/moov-atom-position.js';
import { checkScanType } from '../../enums/scan-type.js';
import { checkProvenance } from '../provenance.js';

const choices = /* @__PURE__ */ v.choices(['rec709', 'rec2020', 'rec2100', 'srgb', 'dci_p3']);
const choices2 = /* @__PURE__ */ v.choices(['sdr', 'hdr10', 'hdr10_plus', 'hlg', 'dolby_vision']);
const choices3 = /* @__PURE__ */ v.choices(['4:2:0', '4:2:2', '4:4:4']);
const choices4 = /* @__PURE__ */ v.choices([8, 10, 12]);
const choices5 = /* @__PURE__ */ v.choices([16, 24, 32]);

export function checkVideoAsset(value: unknown, report?: v.Report): boolean {
  if (!v.object(value, report)) return false;
  let required = 0;
  for (const key in value) {
    const item = value[key];
    if (item === undefined) continue;
    const at = report?.field(value, key);
    let valid = true;
    switch (key) {
      case 'asset_type': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.constant(item, 'video', at); break;
      case 'url': required++; valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'width': required++; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'height': required++; valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'duration_ms': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'file_size_bytes': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'container_format': valid = typeof item === 'string' || v.string(item, at); break;
      case 'video_codec': valid = typeof item === 'string' || v.string(item, at); break;
      case 'video_bitrate_kbps': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'frame_rate': valid = typeof item === 'string' || v.string(item, at); break;
      case 'frame_rate_type': valid = checkFrameRateType(item, at); break;
      case 'scan_type': valid = checkScanType(item, at); break;
      case 'color_space': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices, at); break;
      case 'hdr_format': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices2, at); break;
      case 'chroma_subsampling': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.member(item, choices3, at); break;
      case 'video_bit_depth': valid = v.integer(item, at) && v.member(item, choices4, at); break;
      case 'gop_interval_seconds': valid = v.number(item, at); break;
      case 'gop_type': valid = checkGopType(item, at); break;
      case 'moov_atom_position': valid = checkMoovAtomPosition(item, at); break;
      case 'has_audio': valid = typeof item === 'boolean' || v.boolean(item, at); break;
      case 'audio_codec': valid = typeof item === 'string' || v.string(item, at); break;
      case 'audio_sampling_rate_hz': valid = v.integer(item, at); break;
      case 'audio_channels': valid = checkAudioChannelLayout(item, at); break;
      case 'audio_bit_depth': valid = v.integer(item, at) && v.member(item, choices5, at); break;
      case 'audio_bitrate_kbps': valid = v.integer(item, at) &&
        (item >= 1 || v.minimum(item, 1, at)); break;
      case 'audio_loudness_lufs': valid = v.number(item, at); break;
      case 'audio_true_peak_dbfs': valid = v.number(item, at); break;
      case 'captions_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'transcript_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'audio_description_url': valid = (typeof item === 'string' || v.string(item, at)) &&
        v.uri(item, at); break;
      case 'provenance': valid = checkProvenance(item, at); break;
      default: if (v.json(item)) continue; return false;
    }
    if (at) at.declare();
    else if (valid === false) return false;
  }
  return required === 4 || v.missing(report, value, ['asset_type', 'url', 'width', 'height']);
}
