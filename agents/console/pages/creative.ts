import { html } from 'hono/html';
import { findFormat } from '../../catalogue/formats.js';
import { assetsOf } from '../../creatives/tags.js';
import { inWords, label, time } from '../../operator/words.js';
import { show, type Visit } from '../layout.js';
import { action, facts, pathTo, reasonField, section, small, table } from '../parts.js';
import { heldAt } from './preview.js';
import { buyerLink } from './shared.js';

export async function creativePage(c: Visit): Promise<Response> {
  const { handle, owner, creative } = await heldAt(c);
  const { name, creative_id: id, format_id, format_kind } = creative.asset;
  const source = pathTo('/creative/preview', { scope: owner.scope, id });
  const frame = html`<iframe
    title="The creative"
    sandbox="allow-scripts"
    src="${source}"
  ></iframe>`;
  const format = format_id && findFormat(c.var.seller.services.catalogue.formats, format_id);
  const parts = assetsOf(creative.asset).map(([key, asset]) => {
    const { asset_type, url, content, markup, ...rest }: Record<string, unknown> = { ...asset };
    return { key, type: inWords(asset_type), source: url ?? content ?? markup, rest };
  });
  const assets = table(parts, {
    Part: ({ key, type }) => [label(key), key !== type && small(label(type))],
    Content: ({ source, rest }) => [
      html`<pre>${inWords(source ?? '')}</pre>`,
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
        small('A tag may show something else each time. Trackers and links are only listed.'),
      ]),
      section('Details', [
        facts({
          Buyer: buyerLink(owner.callerId),
          Format: format?.name ?? label(format_id?.id ?? format_kind ?? ''),
          Received: time(creative.updatedAt),
          'The buyer’s id for it': id,
        }),
        assets,
      ]),
    ],
  });
}
