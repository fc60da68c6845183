// A creative as it would look, on a page of its own that the creative's page puts in a frame.
import { html, raw } from 'hono/html';
import { assetsOf } from '../../creatives/tags.js';
import { findHeld } from '../../operator/held-creatives.js';
import type { Visit } from '../layout.js';
import type { Content } from '../parts.js';

/** The sandbox gives the page an origin of its own, also when it is opened outside its frame. */
const POLICY =
  "sandbox allow-scripts; default-src https: data: blob: 'unsafe-inline' 'unsafe-eval'; " +
  "form-action 'none'; frame-ancestors 'self'";

const STYLE = `<style>
  body { display: grid; place-items: safe center; min-height: 90vh; font-family: sans-serif; overflow-wrap: anywhere; }
  body > img, body > video { max-width: 100%; max-height: 90vh; object-fit: contain; }
</style>`;

/** Finds a tag's media file, through its wrappers. It fires none of the tag's trackers. */
const TAG_PLAYER = `<script>
  (async (video) => {
    let { url, xml } = video.dataset;
    for (let hop = 0; hop < 5 && (url || xml); hop++) {
      if (url) xml = await fetch(url).then((reply) => reply.text(), () => '');
      const tag = new DOMParser().parseFromString(xml.trim(), 'text/xml');
      const files = [...tag.querySelectorAll('MediaFile')];
      const file = files.find((each) => video.canPlayType(each.getAttribute('type')));
      if (file) return (video.src = file.textContent.trim());
      [url, xml] = [tag.querySelector('VASTAdTagURI, DAASTAdTagURI')?.textContent.trim()];
    }
    video.replaceWith('The tag gave nothing that this browser can play.');
  })(document.currentScript.previousElementSibling);
</script>`;

export const heldAt = (c: Visit) =>
  findHeld(c.var.seller, c.req.query('scope') ?? '', c.req.query('id') ?? '');

export async function creativePreview(c: Visit): Promise<Response> {
  const { creative } = await heldAt(c);
  const shown = assetsOf(creative.asset).map(([key, asset]) => rendered(key, { ...asset }));
  c.header('content-security-policy', POLICY);
  c.header('referrer-policy', 'no-referrer');
  return c.html(
    html`<!doctype html>
      <meta charset="utf-8" />
      ${raw(STYLE)}
      <body>
        ${shown.some(Boolean) ? shown : 'No part of it can be shown here.'}
      </body>`,
  );
}

export function rendered(key: string, asset: Record<string, unknown>): Content {
  const { asset_type, delivery_type, url, width } = asset;
  const text = typeof asset.content === 'string' ? asset.content : '';
  const frame = (source: unknown) =>
    html`<iframe src="${source}" width="100%" height="340" frameborder="0"></iframe>`;
  const player = (source: Content) =>
    html`<video ${source} controls onerror="this.after('It did not load.')"></video>`;
  switch (asset_type) {
    case 'image':
      return html`<img src="${url}" width="${width}" alt="The image did not load" />`;
    case 'video':
    case 'audio':
      return player(html`src="${url}"`);
    case 'vast':
    case 'daast':
      return [
        player(delivery_type === 'url' ? html`data-url="${url}"` : html`data-xml="${text}"`),
        raw(TAG_PLAYER),
      ];
    case 'text':
    case 'markdown':
      return html`<p>${text}</p>`;
    case 'url':
      return key === 'tag_url' && frame(url);
    case 'display_tag':
      if (delivery_type === 'inline_markup') return raw(`<div>${String(asset.markup)}</div>`);
      return frame(delivery_type === 'tag_url' ? url : asset.ad_request_url);
    case 'html':
      return raw(`<div>${text}</div>`);
    case 'css':
      return raw(`<style>${text}</style>`);
    case 'javascript':
      return raw(`<script>${text}</script>`);
    default:
      return undefined;
  }
}
