import { SettingError } from '../base/errors.js';

export function consolePort(env: NodeJS.ProcessEnv): number {
  const text = env.CONSOLE_PORT?.trim() || '3001';
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new SettingError(`CONSOLE_PORT must be a number from 0 to 65535, not "${text}".`);
}

/** Where the staff reach the console, with no slash at its end. */
export function consoleUrl(env: NodeJS.ProcessEnv): string {
  const url = webAddress(env, 'CONSOLE_URL');
  if (url && url.href !== `${url.origin}/`) {
    throw new SettingError('CONSOLE_URL takes no path: https://console.example.com, for example.');
  }
  return url?.origin ?? `http://127.0.0.1:${consolePort(env)}`;
}

/** The error does not repeat the setting, which may hold a secret. */
export function webAddress(env: NodeJS.ProcessEnv, name: string): URL | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new SettingError(`${name} must be an http or https address, with no user or password.`);
}

export function isLoopback({ hostname }: URL): boolean {
  return ['127.0.0.1', 'localhost', '[::1]'].includes(hostname);
}
