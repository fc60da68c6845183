import { html } from 'hono/html';
import { type CalendarDay, describeDay, inventoryCalendars } from '../../operator/calendar.js';
import { count, counted } from '../../operator/words.js';
import { show, type Visit } from '../layout.js';
import { type Content, empty, section, small, tableRow } from '../parts.js';
import { monthOf } from './shared.js';

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

export async function inventoryPage(c: Visit): Promise<Response> {
  const { month, name, links } = monthOf(c);
  const calendars = (await inventoryCalendars(c.var.seller, month)).map(
    ({ product, capacity, days }) => {
      const { slots, impressions_per_day: daily } = capacity;
      const sizes = [
        slots !== undefined && counted(slots, 'slot'),
        daily !== undefined && `${count(daily)} impressions a day`,
      ];
      return section([product.name, small(sizes.filter(Boolean).join(', '))], calendar(days));
    },
  );
  const none = 'No product is counted. Give one a capacity under "inventory" in catalogue.json.';
  return show(c, {
    title: `Inventory in ${name}`,
    subtitle: 'How much of each day, in UTC, is sold, or held for orders and proposals that wait.',
    actions: links,
    content: calendars.length > 0 ? html`<div class="calendars">${calendars}</div>` : empty(none),
  });
}

function calendar(days: CalendarDay[]): Content {
  const blanks = (new Date(days[0]!.date).getUTCDay() + 6) % 7;
  const cells = [...Array.from({ length: blanks }, () => html`<td></td>`), ...days.map(dayCell)];
  const weeks = Array.from({ length: Math.ceil(cells.length / 7) }, (_, week) =>
    tableRow(cells.slice(week * 7, week * 7 + 7)),
  );
  return html`<table class="calendar">
    ${[tableRow(WEEKDAYS.map((name) => html`<th>${name}</th>`)), weeks]}
  </table>`;
}

function dayCell(day: CalendarDay, index: number): Content {
  const { sold, taken } = day;
  const tone = taken > 0.999 ? 'bad' : taken > sold + 1e-9 ? 'warn' : sold > 0 ? 'good' : 'plain';
  return html`<td class="${tone}">${index + 1} ${describeDay(day).map(small)}</td>`;
}
