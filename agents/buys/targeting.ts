import type { FrequencyCap, Targeting } from '../spec/index.js';
import { refuse } from '../base/errors.js';
import type { Line } from '../model/buy.js';
import type { Supported } from '../model/services.js';

export function checkTargeting({ package: item }: Line, supported: Supported, path: string): void {
  checkOverlay(item.targeting_overlay ?? {}, supported, path);
}

export function checkOverlay(overlay: Targeting, supported: Supported, path: string): void {
  const known: readonly string[] = supported.targeting;
  const unsupported = Object.keys(overlay).find((key) => !known.includes(key));
  if (unsupported) {
    const message = `This seller can target only by ${known.join(', ')}.`;
    refuse('UNSUPPORTED_FEATURE', message, `${path}targeting_overlay.${unsupported}`);
  }
  if (overlay.frequency_cap && supported.frequencyCaps) {
    checkCap(
      overlay.frequency_cap,
      supported.frequencyCaps,
      `${path}targeting_overlay.frequency_cap`,
    );
  }
}

function checkCap(
  cap: FrequencyCap,
  { per, windows }: NonNullable<Supported['frequencyCaps']>,
  field: string,
): void {
  if (cap.per && !per.includes(cap.per)) {
    refuse('UNSUPPORTED_FEATURE', `This seller counts by ${per.join(', ')}.`, `${field}.per`);
  }
  const units = {
    window: cap.window?.unit,
    suppress: cap.suppress?.unit,
    suppress_minutes: cap.suppress_minutes === undefined ? undefined : ('minutes' as const),
  };
  for (const [key, unit] of Object.entries(units)) {
    if (!unit || windows.includes(unit)) continue;
    refuse(
      'UNSUPPORTED_FEATURE',
      `This seller counts in ${windows.join(', ')}.`,
      `${field}.${key}`,
    );
  }
}
