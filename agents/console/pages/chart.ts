import { html } from 'hono/html';
import type { Period } from '../../model/ad-server.js';
import { day, money } from '../../operator/words.js';
import type { Markup } from '../parts.js';

export type Point = [time: number, amount: number];

export interface Pacing {
  flight: Period;
  currency: string;
  /** Running totals. */
  spent: Point[];
  pace: Point[];
}

/** The drawing stretches to any width, so its labels are text beside it. */
export function pacingChart({ flight, currency, spent, pace }: Pacing): Markup {
  const [start, end] = [Date.parse(flight.start), Date.parse(flight.end)];
  const top = Math.max(spent.at(-1)?.[1] ?? 0, pace.at(-1)?.[1] ?? 0) || 1;
  const x = (time: number) => Math.min(100, Math.max(0, (100 * (time - start)) / (end - start)));
  const path = (points: Point[]) =>
    points
      .map(([time, amount]) => `L${x(time).toFixed(2)},${(100 - (100 * amount) / top).toFixed(2)}`)
      .join('');
  const marks = [top, top / 2, 0].map(
    (amount) => html`<span>${money(Math.round(amount), currency).replace(/\.0+$/, '')}</span>`,
  );
  return html`<figure class="chart">
    <div class="scale">${marks}</div>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="Spend and pace">
      <path d="M0,0H100M0,50H100M0,100H100" />
      <path class="under" d="M0,100${path(spent)}V100Z" />
      <path class="pace" d="M0,100${path(pace)}" />
      <path class="spent" d="M0,100${path(spent)}" />
    </svg>
    <div><span>${day(flight.start)}</span><span>${day(flight.end)}</span></div>
    <figcaption>The solid line is what was spent. The dashed one is an even pace.</figcaption>
  </figure>`;
}
