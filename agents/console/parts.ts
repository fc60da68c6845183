// What every page is made of. `html` escapes each value, unless that is itself made by `html`.
import { randomUUID } from 'node:crypto';
import { html } from 'hono/html';

export type Markup = ReturnType<typeof html>;
export type Content = Markup | string | number | false | undefined | readonly Content[];
export type Tone = 'good' | 'warn' | 'bad' | 'plain';

export const link = (href: string, text: Content) => html`<a href="${href}">${text}</a>`;
export const linkButton = (href: string, text: string) =>
  html`<a class="button" href="${href}">${text}</a>`;
export const pill = (text: Content, tone: Tone) => html`<span class="pill ${tone}">${text}</span> `;
export const notice = (text: Content, tone: Tone) => html`<p class="notice ${tone}">${text}</p>`;
export const empty = (text: Content) => html`<p class="empty">${text}</p>`;
export const small = (text: Content) => text && html`<small>${text}</small>`;
export const row = (...items: Content[]) => html`<div class="row">${items}</div>`;
export const lines = (items: Content[]) => items.map((item) => html`<div>${item}</div>`);
export const hidden = (name: string, value: string | undefined) =>
  value !== undefined && html`<input type="hidden" name="${name}" value="${value}" />`;

export function pathTo(path: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => !!pair[1]);
  return given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

export function section(title: Content, content: Content, actions?: Content): Markup {
  return html`<section>
    <div class="row spread">
      <h2>${title}</h2>
      ${actions && row(actions)}
    </div>
    ${content}
  </section>`;
}

export function tabs(label: string, links: [href: string, text: Content][], current: string) {
  const items = links.map(
    ([href, text]) =>
      html`<a href="${href}" ${href === current && 'aria-current=page'}>${text}</a>`,
  );
  return html`<nav aria-label="${label}">${items}</nav>`;
}

/** Leaves out the facts that have no value. */
export function facts(values: Record<string, Content>): Markup {
  const items = Object.entries(values).map(
    ([name, value]) =>
      value &&
      html`<div>
        <dt>${name}</dt>
        <dd>${value}</dd>
      </div>`,
  );
  return html`<dl>${items}</dl>`;
}

/** A column whose name starts with `#` holds numbers. One that is named `Actions` shows no name. */
export function table<Row>(
  rows: readonly Row[],
  columns: Record<string, (row: Row) => Content>,
  ifEmpty: Content = 'None.',
): Markup {
  if (rows.length === 0) return empty(ifEmpty);
  const cells = Object.entries(columns).map(([key, show]) => {
    const name = key.replace('#', '');
    const style = html`class="${name !== key && 'number'}"`;
    const isActions = name === 'Actions';
    const label = !isActions && html`data-label="${name}"`;
    return {
      head: html`<th ${style}><span class="${isActions && 'unseen'}">${name}</span></th>`,
      of: (item: Row) => html`<td ${style} ${label}>${show(item)}</td>`,
    };
  });
  return html`<table class="list">
    <thead>
      ${tableRow(cells.map((cell) => cell.head))}
    </thead>
    <tbody>
      ${rows.map((item) => tableRow(cells.map((cell) => cell.of(item))))}
    </tbody>
  </table>`;
}

export function tableRow(cells: Content[]): Markup {
  return html`<tr>
    ${cells}
  </tr>`;
}

export interface Field {
  label: string;
  hint?: string;
  value?: string;
  choices?: string[];
}

export const reasonField: Field = { label: 'Reason', hint: 'The buyer will read this.' };

export interface Action {
  label: string;
  /** The operator's command, and then its words: fixed ones, and those that the person types. */
  command: [name: string, ...words: (string | Field)[]];
  question: string;
  consequence: string;
  /** Shown afterwards. Default: what the command prints. */
  done?: string;
  /** The page to go on to. Default: the same one. */
  next?: string;
  /** The version of the subject that the page shows. */
  seen?: string;
  look?: 'main' | 'bad';
}

/** A button that asks before it acts. The browser opens the question itself, with no script. */
export function action(given: Action): Markup {
  const { label, question, look = '' } = given;
  const [name, ...words] = given.command;
  const id = `ask-${randomUUID()}`;
  // The first control gets the focus, and a second Enter must not confirm by accident.
  const asksNothing = words.every((word) => typeof word === 'string');
  const inputs = words.map((word) => (typeof word === 'string' ? hidden('word', word) : ask(word)));
  return html`<button class="${look}" popovertarget="${id}">${label}</button>
    <dialog popover id="${id}" aria-label="${question}">
      <form class="stack" method="post" action="/actions">
        <h2>${question}</h2>
        <p>${given.consequence}</p>
        ${[hidden('command', name), inputs]}
        ${(['done', 'next', 'seen'] as const).map((key) => hidden(key, given[key]))}
        <div class="row">
          <button class="main ${look}">${label}</button>
          <button type="button" popovertarget="${id}" ${asksNothing && 'autofocus'}>Go back</button>
        </div>
      </form>
    </dialog>`;
}

function ask({ label, hint, value, choices }: Field): Markup {
  const list = choices && randomUUID();
  const options = choices?.map((choice) => html`<option value="${choice}"></option>`);
  return html`<label>
    ${label} ${small(hint)}
    <input name="answer" value="${value}" ${list && `list=${list}`} required maxlength="500" />
    ${list && html`<datalist id="${list}">${options}</datalist>`}
  </label>`;
}
