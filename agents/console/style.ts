export const stylesheet = `
:root { color-scheme: light dark; --page: light-dark(#f5f6f8, #14171c); --card: light-dark(#fff, #1d2129);
  --ink: light-dark(#1b2230, #e8ebf0); --soft: light-dark(#566072, #a3adbd); --line: light-dark(#dfe3ea, #333a47);
  --accent: light-dark(#2450c7, #93b2ff); --good: light-dark(#17693d, #79d6a1);
  --warn: light-dark(#854d00, #f2c069); --bad: light-dark(#b02318, #ff9d94); --tone: var(--soft); }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, 'Segoe UI', 'Liberation Sans', sans-serif; }
a { color: var(--accent); text-underline-offset: 0.15em; unicode-bidi: isolate; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
h1 { font-size: 1.6rem; line-height: 1.25; margin: 0 0 0.25rem; }
h2 { font-size: 1.05rem; margin: 0; }
p, dl, dd, figure { margin: 0; }
small, dt, .soft, ::placeholder { color: var(--soft); }
small { display: block; font-size: 0.85rem; font-weight: 400; }
pre { margin: 0; white-space: pre-wrap; font-size: 0.85rem; }
.key { font-size: 1rem; user-select: all; }
.good { --tone: var(--good); } .warn { --tone: var(--warn); } .bad { --tone: var(--bad); }
.unseen:not(:focus) { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden; }

.top { background: var(--card); border-bottom: 1px solid var(--line); }
.top > div, main { max-width: 72rem; margin: auto; padding: 0 1.25rem; }
.top > div, .row, nav { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem; }
.top > div { gap: 0 1.5rem; min-height: 3.4rem; }
.top form { margin-left: auto; }
nav { gap: 0 1.1rem; }
nav a { padding: 1rem 0 0.875rem; color: var(--soft); font-weight: 600; text-decoration: none; border-bottom: 2px solid transparent; }
nav a:hover, nav a[aria-current] { color: var(--ink); border-color: var(--accent); }
main, section, .stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.9rem; align-content: start; }
main { gap: 1.25rem; padding-block: 1.75rem 4rem; }
main.narrow { max-width: 32rem; }
.spread { justify-content: space-between; gap: 0.75rem 1.5rem; }
section, dialog { background: var(--card); color: inherit; border: 1px solid var(--line); border-radius: 10px; padding: 1.1rem 1.25rem; }
.empty { padding: 1.5rem 1rem; text-align: center; color: var(--soft); }
.pill, .notice { color: var(--tone); background: color-mix(in srgb, var(--tone) 10%, var(--card)); }
.pill { display: inline-block; white-space: nowrap; margin-bottom: 0.15rem; padding: 0.05rem 0.55rem; border-radius: 0.8rem; font-size: 0.82rem; font-weight: 600; }
.notice { padding: 0.75rem 1rem; border-radius: 8px; border-left: 4px solid; white-space: pre-line; }
dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(11rem, 45%), 1fr)); gap: 0.9rem 1.25rem; }
dt { font-size: 0.85rem; }
dd { text-wrap: balance; }

table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { color: var(--soft); font-size: 0.82rem; font-weight: 600; text-align: left; overflow-wrap: normal; }
th, td { padding: 0.6rem 1rem 0.6rem 0; vertical-align: top; }
td { border-top: 1px solid var(--line); min-width: 6.5rem; max-width: 26rem; }
tr > :last-child { padding-right: 0; }
td > a { font-weight: 600; }
td > .row { justify-content: end; min-width: max-content; }
.number { text-align: right; }
.number, [data-label=When], [data-label=Dates], [data-label='First seen'] { white-space: nowrap; }

button, .button, input { font: inherit; color: inherit; background: var(--card); padding: 0.4rem 0.85rem; border: 1px solid var(--soft); border-radius: 7px; }
button, .button { font-weight: 600; cursor: pointer; text-decoration: none; white-space: nowrap; border-color: var(--line); }
button:hover, .button:hover { border-color: var(--soft); }
button.main { background: var(--accent); border-color: var(--accent); color: var(--card); }
button.bad { color: var(--bad); }
button.main.bad { background: var(--bad); border-color: var(--bad); color: var(--card); }
label { display: grid; gap: 0.25rem; font-weight: 600; }
input { font-weight: 400; min-width: 0; }
input[type=search] { flex: 1 1 12rem; max-width: 26rem; }
summary { cursor: pointer; color: var(--accent); }
dialog { width: min(28rem, 92vw); max-height: 90vh; overflow: auto; text-align: left; box-shadow: 0 1rem 3rem #0004; }
dialog::backdrop { background: #10141c99; }
iframe { width: 100%; height: 24rem; border: 1px solid var(--line); border-radius: 8px; background: #fff; }

.chart { margin-top: 0.6rem; display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0.3rem 0.6rem; color: var(--soft); font-size: 0.82rem; }
.chart > div { display: flex; justify-content: space-between; grid-column: 2; }
.chart > .scale { grid-column: 1; flex-direction: column; text-align: right; margin-block: -0.6rem; }
.chart figcaption { grid-column: 2; }
svg { width: 100%; height: 12rem; overflow: visible; }
svg * { vector-effect: non-scaling-stroke; fill: none; stroke: var(--line); }
svg .pace { stroke: var(--soft); stroke-width: 1.5; stroke-dasharray: 5 5; }
svg .spent { stroke: var(--accent); stroke-width: 2.5; stroke-linejoin: round; }
svg .under { stroke: none; fill: var(--accent); opacity: 0.1; }

.calendars { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 1.25rem; }
.calendar { table-layout: fixed; border-collapse: separate; border-spacing: 3px; }
.calendar th, .calendar tr > td { min-width: 0; padding: 0.3rem 0; border: 0; border-radius: 6px; text-align: center; font-size: 0.85rem; }
.calendar small { font-size: 0.72rem; overflow-wrap: normal; }
.calendar td[class] { color: var(--tone); background: color-mix(in srgb, var(--tone) 10%, var(--card)); font-weight: 600; }

@media (max-width: 46rem) {
  .top > div, main { padding-inline: 0.75rem; }
  .top nav { order: 1; width: 100%; }
  .top a, .top form { padding: 0.5rem 0; }
  section { padding: 1rem; }
  .list thead, .list td:empty { display: none; }
  .list tr { display: block; padding: 0.6rem 0; border-top: 1px solid var(--line); }
  .list td { display: block; max-width: none; padding: 0.15rem 0; border: 0; text-align: left; white-space: normal; }
  .list td[data-label]:not(:first-child, :empty) { position: relative; padding-left: 7rem; }
  .list td[data-label]:not(:first-child)::before { content: attr(data-label); position: absolute; left: 0; color: var(--soft); }
  td > .row { justify-content: start; min-width: 0; padding-top: 0.3rem; }
}
`;
