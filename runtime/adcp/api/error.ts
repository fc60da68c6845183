import { ToolError } from '../../dispatch/error.js';

/** The release's standard codes, as keys. The generated `spec.ts` fills this in. */
export interface ErrorCodes {}

export type AdcpErrorCode = Extract<keyof ErrorCodes, string> | `X_${string}_${string}`;

/** A `ToolError` whose code is one of the spec's, or `X_VENDOR_CODE`. */
export class AdcpError extends ToolError<AdcpErrorCode> {
  override name = 'AdcpError';
}

export type ControllerErrorCode =
  | 'INVALID_TRANSITION'
  | 'INVALID_STATE'
  | 'NOT_FOUND'
  | 'UNKNOWN_SCENARIO'
  | 'INVALID_PARAMS'
  | 'FORBIDDEN'
  | 'INTERNAL_ERROR';

/** Thrown by a test controller scenario. `details` join the reply, as `current_state` does. */
export class ControllerError extends ToolError<ControllerErrorCode> {
  override name = 'ControllerError';
}
