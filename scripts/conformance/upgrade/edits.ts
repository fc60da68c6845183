// What users of earlier releases change by the manual, and how a buyer sees each change.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { account, keyed, type Message, order, type Seller } from './buyer.js';

const edits: [file: string, from: string | RegExp, to: string][] = [
  [
    'src/seller.ts',
    'import type { SellerDefinition }',
    'import { coreRules, refuse, type SellerDefinition }',
  ],
  [
    'src/seller.ts',
    'reviewCreative },',
    `reviewCreative,
    checkPrice(line, buy, path) {
      coreRules.checkPrice(line, buy, path);
      if (line.package.budget === 777) refuse('INVALID_REQUEST', 'Not 777.', \`\${path}budget\`);
    },
  },
  fields: { create_media_buy: { advertiser_industry: 'unsupported' } },`,
  ],
  ['src/rules/approvals.ts', "=== 'guaranteed'", "=== 'guaranteed' || process.env.STRICT === '1'"],
  [
    'handlers/create-media-buy.ts',
    '=> core.run(request, context)',
    `=> {
  if (request.po_number === 'void') throw new AdcpError('POLICY_VIOLATION', 'Void order.');
  return core.run(request, context);
}`,
  ],
  [
    'handlers/create-media-buy.ts',
    /^import core/m,
    "import { AdcpError } from 'adcp-codegen/runtime';\n$&",
  ],
  [
    'handlers/bridges/3.0.ts',
    'requests: {}',
    "requests: { 'PushNotificationConfig.token': (token) => token?.slice(0, 4096) }",
  ],
];

export function editProject(project: string): void {
  for (const [file, from, to] of edits) {
    const text = readFileSync(join(project, file), 'utf8');
    const edited = text.replace(from, to);
    assert.notEqual(edited, text, `${file} lacks ${String(from)}`);
    writeFileSync(join(project, file), edited);
  }
}

/** Start the seller with `STRICT=1`, which the edited rule reads. */
export async function assertEditsWork({ call }: Seller): Promise<void> {
  const buy = (more: Message) =>
    call('create_media_buy', keyed(order('run_of_site_display', more)));
  const cheap = { product_id: 'run_of_site_display', pricing_option_id: 'fixed', budget: 777 };
  await assert.rejects(buy({ packages: [cheap] }), /Not 777/);
  await assert.rejects(buy({ advertiser_industry: 'automotive' }), /UNSUPPORTED_FEATURE/);
  await assert.rejects(buy({ po_number: 'void' }), /Void order/);
  const push_notification_config = { url: 'http://127.0.0.1:9/hook', token: 't'.repeat(5000) };
  const { task_id } = await buy({ adcp_major_version: 3, push_notification_config });
  const task = await call('get_task_status', { account, task_id });
  assert.equal(task['status'], 'submitted');
}

/** The changelog's step for the seller that 0.1.0 copied into `src/`. */
export function importPlumbingFromInternal(project: string): void {
  const plumbing = /(\b(?:isRecord|pruneUndeclared|FieldTable)\b.* from 'adcp-codegen\/runtime)'/g;
  for (const name of readdirSync(join(project, 'src'), { recursive: true, encoding: 'utf8' })) {
    const file = join(project, 'src', name);
    if (name.endsWith('.ts'))
      writeFileSync(file, readFileSync(file, 'utf8').replace(plumbing, "$1/internal'"));
  }
}
