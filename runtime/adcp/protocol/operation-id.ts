import { invalidRequest } from '../../dispatch/issues.js';
import type { Call } from '../../dispatch/types.js';
import { isRecord } from '../../json.js';
import type { CheckedRequest } from './request.js';

/**
 * From AdCP 3.2 a webhook must come with the id that its events echo, although the schema leaves
 * that optional. The storyboards of its betas send none, and
 * A2A's own push setting has no place for one.
 */
export function checkOperationId({ sent, release }: CheckedRequest, { a2aWebhook }: Call): void {
  const config = sent['push_notification_config'];
  if (!isRecord(config) || config['operation_id'] !== undefined || config === a2aWebhook) return;
  if (release.major === 3 && release.minor < (release.isPrerelease ? 3 : 2)) return;
  throw invalidRequest([
    {
      pointer: '/push_notification_config/operation_id',
      keyword: 'required',
      message: 'is required: any id of yours, such as a UUID, which each event will echo',
    },
  ]);
}
