/** `Retry-After` holds seconds or a date. Anything else gives `NaN`. */
export function retryAfterMs(header: string | null | undefined): number {
  const text = header ?? '';
  return /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
}
