import { isRecord } from 'adcp-codegen/runtime/internal';
import { html, raw } from 'hono/html';
import type { Creative } from '../../model/creative.js';
import { findHeld } from '../../operator/held-creatives.js';
import { inWords, label, time } from '../../operator/words.js';
import { show, type Visit } from '../layout.js';
import {
  action,
  type Content,
  facts,
  pathTo,
  reasonField,
  section,
  small,
  table,
} from '../parts.js';
import { buyerLink } from './shared.js';

/** The sandbox gives the page an origin of its own, also when it is opened outside its frame. */
const PREVIEW_POLICY =
  "sandbox allow-scripts; default-src https: data: blob: 'unsafe-inline' 'unsafe-eval'; " +
  "form-action 'none'; frame-ancestors 'self'";

const heldAt = (c: Visit) =>
  findHeld(c.var.seller, c.req.query('scope') ?? '', c.req.query('id') ?? '');

export async function creativePage(c: Visit): Promise<Response> {
  const { handle, owner, creative } = await heldAt(c);
  const { name, creative_id: id, format_id, format_kind } = creative.asset;
  const source = pathTo('/creative/preview', { scope: owner.scope, id });
  const frame = html`<iframe
    title="The creative"
    sandbox="allow-scripts"
    src="${source}"
  ></iframe>`;
  const assets = table(assetsOf(creative), {
    Part: ({ key, asset }) => [
      label(key),
      key !== asset.asset_type && small(label(inWords(asset.asset_type))),
    ],
    Content: ({ asset: { asset_type: _type, url, content, markup, ...rest } }) => [
      html`<pre>${inWords(url ?? content ?? markup ?? '')}</pre>`,
      small(inWords(rest)),
    ],
  });
  return show(c, {
    title: name.trim() || 'Unnamed',
    subtitle: 'A creative that is held for review',
    actions: [
      action({
        label: 'Approve',
        look: 'main',
        command: ['approve', handle],
        question: 'Approve this creative?',
        consequence: 'It may start to run at once.',
        done: `Approved the creative “${name}”.`,
        next: '/',
      }),
      action({
        label: 'Decline',
        look: 'bad',
        command: ['reject', handle, reasonField],
        question: 'Decline this creative?',
        consequence: 'It will not run. The buyer can send a new version.',
        done: `Declined the creative “${name}”.`,
        next: '/',
      }),
    ],
    content: [
      section('Preview', [
        frame,
        small('Trackers, links and VAST tags are listed below, and not loaded.'),
      ]),
      section('Details', [
        facts({
          Buyer: buyerLink(owner.callerId),
          Format: label(format_id?.id ?? format_kind ?? ''),
          Received: time(creative.updatedAt),
          'The buyer’s id for it': id,
        }),
        assets,
      ]),
    ],
  });
}

export async function creativePreview(c: Visit): Promise<Response> {
  const { creative } = await heldAt(c);
  c.header('content-security-policy', PREVIEW_POLICY);
  c.header('referrer-policy', 'no-referrer');
  return c.html(
    html`<!doctype html>
      <meta charset="utf-8" />
      <body
        style="display: grid; place-items: safe center; min-height: 90vh; font-family: sans-serif"
      >
        ${assetsOf(creative).map(({ asset }) => rendered(asset))}
      </body>`,
  );
}

function assetsOf({ asset: { assets } }: Creative) {
  return Object.entries<unknown>(assets).flatMap(([key, value]) =>
    [value]
      .flat()
      .filter(isRecord)
      .map((asset) => ({ key, asset })),
  );
}

function rendered({ asset_type, url, content, markup, width }: Record<string, unknown>): Content {
  const text = typeof content === 'string' ? content : '';
  switch (asset_type) {
    case 'image':
      return html`<img
        src="${url}"
        width="${width}"
        style="max-width: 100%"
        alt="The image did not load"
      />`;
    case 'video':
    case 'audio':
      return html`<video src="${url}" controls style="max-width: 100%; max-height: 90vh"></video>`;
    case 'text':
    case 'markdown':
      return html`<p>${text}</p>`;
    case 'display_tag':
      if (typeof markup === 'string') return raw(`<div>${markup}</div>`);
      return (
        typeof url === 'string' && html`<iframe src="${url}" width="100%" height="340"></iframe>`
      );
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
