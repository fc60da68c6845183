// The part of playwright-core that these checks use. It is a peer, so its own types are absent.
interface Findable {
  getByRole(role: string, options?: { name: string; exact?: boolean }): Locator;
  getByText(text: string): Locator;
  locator(selector: string): Locator;
  frameLocator(selector: string): Findable;
}

export interface Locator extends Findable {
  first(): Locator;
  nth(index: number): Locator;
  click(): Promise<void>;
  focus(): Promise<void>;
  fill(text: string): Promise<void>;
  count(): Promise<number>;
  innerText(): Promise<string>;
  getAttribute(name: string): Promise<string | null>;
  waitFor(): Promise<void>;
}

export interface Page extends Findable {
  goto(url: string): Promise<{ status(): number }>;
  url(): string;
  evaluate<Result>(script: string): Promise<Result>;
  waitForEvent(event: 'load'): Promise<unknown>;
  setViewportSize(size: { width: number; height: number }): Promise<void>;
  emulateMedia(options: { colorScheme: string }): Promise<void>;
  screenshot(options: { path: string; fullPage: boolean }): Promise<unknown>;
  keyboard: { press(key: string): Promise<void>; type(text: string): Promise<void> };
}

export interface Route {
  request(): { url(): string };
  abort(): Promise<void>;
  fulfill(reply: { contentType: string; body: string }): Promise<void>;
}

export interface Context {
  newPage(): Promise<Page>;
  route(matches: (url: URL) => boolean, handle: (route: Route) => Promise<void>): Promise<void>;
  cookies(): Promise<{ name: string; value: string }[]>;
  setDefaultTimeout(ms: number): void;
}

export interface Chromium {
  newContext(): Promise<Context>;
  close(): Promise<void>;
}

export interface Playwright {
  chromium: { launch(options: { executablePath: string; args: string[] }): Promise<Chromium> };
}
