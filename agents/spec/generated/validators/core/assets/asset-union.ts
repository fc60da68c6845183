import * as v from '../../../support/validation.js';
import { checkAudioAsset } from './audio-asset.js';
import { checkBriefAsset } from './brief-asset.js';
import { checkCardAsset } from './card-asset.js';
import { checkCatalogAsset } from './catalog-asset.js';
import { checkCssAsset } from './css-asset.js';
import { checkDaastAsset } from './daast-asset.js';
import { checkDaastTrackerAsset } from './daast-tracker-asset.js';
import { checkHtmlAsset } from './html-asset.js';
import { checkImageAsset } from './image-asset.js';
import { checkJavascriptAsset } from './javascript-asset.js';
import { checkMarkdownAsset } from './markdown-asset.js';
import { checkPixelTrackerAsset } from './pixel-tracker-asset.js';
import { checkPublishedPostAsset } from './published-post-asset.js';
import { checkTextAsset } from './text-asset.js';
import { checkUrlAsset } from './url-asset.js';
import { checkVastAsset } from './vast-asset.js';
import { checkVastTrackerAsset } from './vast-tracker-asset.js';
import { checkVideoAsset } from './video-asset.js';
import { checkWebhookAsset } from './webhook-asset.js';
import { checkZipAsset } from './zip-asset.js';

const choices = /* @__PURE__ */ v.choices([
  'image', 'video', 'audio', 'vast', 'text', 'url', 'html', 'javascript', 'zip', 'webhook', 'css',
  'daast', 'markdown', 'brief', 'catalog', 'published_post', 'card', 'pixel_tracker',
  'vast_tracker', 'daast_tracker',
]);

export function checkAssetUnion(value: unknown, report?: v.Report): boolean {
  return v.object(value, report) && pickAssetUnion(value, report);
}

function pickAssetUnion(value: v.Fields, report?: v.Report): boolean {
  const tag = value['asset_type'];
  switch (tag) {
    case 'image': return checkImageAsset(value, report);
    case 'video': return checkVideoAsset(value, report);
    case 'audio': return checkAudioAsset(value, report);
    case 'vast': return checkVastAsset(value, report);
    case 'text': return checkTextAsset(value, report);
    case 'url': return checkUrlAsset(value, report);
    case 'html': return checkHtmlAsset(value, report);
    case 'javascript': return checkJavascriptAsset(value, report);
    case 'zip': return checkZipAsset(value, report);
    case 'webhook': return checkWebhookAsset(value, report);
    case 'css': return checkCssAsset(value, report);
    case 'daast': return checkDaastAsset(value, report);
    case 'markdown': return checkMarkdownAsset(value, report);
    case 'brief': return checkBriefAsset(value, report);
    case 'catalog': return checkCatalogAsset(value, report);
    case 'published_post': return checkPublishedPostAsset(value, report);
    case 'card': return checkCardAsset(value, report);
    case 'pixel_tracker': return checkPixelTrackerAsset(value, report);
    case 'vast_tracker': return checkVastTrackerAsset(value, report);
    case 'daast_tracker': return checkDaastTrackerAsset(value, report);
    default: return v.wrongTag(report, value, 'asset_type', choices);
  }
}
