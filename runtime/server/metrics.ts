const bucketSeconds = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, Infinity];

interface ToolSeries {
  outcomes: Map<string, number>;
  buckets: number[];
  seconds: number;
}

function label(name: string, value: string): string {
  return `${name}="${value.replaceAll(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

function family(name: string, type: string, help: string, samples: string[]): string {
  const lines = samples.map((sample) => `${name}${sample}\n`);
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${lines.join('')}`;
}

function counterSamples([tool, { outcomes }]: [string, ToolSeries]): string[] {
  return [...outcomes].map(
    ([outcome, count]) => `{${label('tool', tool)},${label('outcome', outcome)}} ${count}`,
  );
}

function histogramSamples([tool, { buckets, seconds }]: [string, ToolSeries]): string[] {
  const labels = label('tool', tool);
  let count = 0;
  const samples = bucketSeconds.map((bound, index) => {
    count += buckets[index] ?? 0;
    return `_bucket{${labels},le="${bound === Infinity ? '+Inf' : bound}"} ${count}`;
  });
  return [...samples, `_sum{${labels}} ${seconds}`, `_count{${labels}} ${count}`];
}

/** Calls per tool, in Prometheus's text format. */
export class Metrics {
  readonly #tools = new Map<string, ToolSeries>();
  readonly #refusals = new Map<number, number>();

  recordRefusal(status: number): void {
    this.#refusals.set(status, (this.#refusals.get(status) ?? 0) + 1);
  }

  record(tool: string, outcome: string, seconds: number): void {
    let series = this.#tools.get(tool);
    if (!series) this.#tools.set(tool, (series = { outcomes: new Map(), buckets: [], seconds: 0 }));
    const bucket = bucketSeconds.findIndex((bound) => seconds <= bound);
    series.outcomes.set(outcome, (series.outcomes.get(outcome) ?? 0) + 1);
    series.buckets[bucket] = (series.buckets[bucket] ?? 0) + 1;
    series.seconds += seconds;
  }

  text(running: number): string {
    const tools = [...this.#tools];
    const calls = tools.flatMap(counterSamples);
    const durations = tools.flatMap(histogramSamples);
    const refusals = [...this.#refusals].map(([status, count]) => `{status="${status}"} ${count}`);
    const memory = process.memoryUsage.rss();
    return [
      family('adcp_tool_calls_total', 'counter', 'Calls, by ok or error code.', calls),
      family('adcp_tool_duration_seconds', 'histogram', 'Time to answer a call.', durations),
      family('adcp_tool_calls_running', 'gauge', 'Calls not yet answered.', [` ${running}`]),
      family('adcp_requests_refused_total', 'counter', 'Requests given an HTTP error.', refusals),
      family('process_resident_memory_bytes', 'gauge', 'Resident memory.', [` ${memory}`]),
    ].join('');
  }
}
