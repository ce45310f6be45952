import type { Figures } from './figures';

/** A figure for each size. A missing one was not measured. */
export type Series = readonly (number | undefined)[];

export interface Goal {
  readonly claim: string;
  readonly measured: number | undefined;
  readonly limit: number;
  readonly unit: string;
}

/** The rows that are there for comparison, and are not Kiln's work. */
const YARDSTICKS = /JSON|Tiled|Godot|bare Pixi|plain Node|packed/;

export function ratio(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? undefined : a / b;
}

function format(value: number | undefined): string {
  if (value === undefined) return '–';
  return value >= 100 ? Math.round(value).toLocaleString('en') : value.toPrecision(value >= 1 ? 3 : 2);
}

function printTable(header: readonly string[], rows: readonly (readonly string[])[]): void {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`${lines.join('\n')}\n`);
}

/** Collects figures and goals, and prints them as Markdown. */
export class Report {
  private readonly goals: Goal[] = [];
  private readonly growths: { row: string; growth: number }[] = [];

  constructor(readonly sizes: readonly number[]) {}

  /** Rows are in milliseconds unless the title says MB. Growth is the steepest step from one size to the next. */
  table(title: string, rows: Readonly<Record<string, Series>>, sizes = this.sizes): void {
    const lines: string[][] = [];
    for (const [name, series] of Object.entries(rows)) {
      const steps = series.slice(1).flatMap((value, index) => ratio(value, series[index]) ?? []);
      const growth = steps.length > 0 ? Math.max(...steps) : undefined;
      if (growth && !YARDSTICKS.test(name) && !title.includes('(MB)'))
        this.growths.push({ row: `${title}, ${name}`, growth });
      lines.push([name, ...series.map(format), growth === undefined ? '–' : `${format(growth)} ×`]);
    }
    printTable([title, ...sizes.map((size) => size.toLocaleString('en')), 'growth'], lines);
  }

  list(title: string, rows: Readonly<Record<string, number>>): void {
    printTable(
      [title, ''],
      Object.entries(rows).map(([name, value]) => [name, format(value)]),
    );
  }

  /** `names` gives, by heading, the figure that a column shows. */
  columns(
    title: string,
    names: Readonly<Record<string, string>>,
    rows: Readonly<Record<string, Figures>>,
  ): void {
    printTable(
      [title, ...Object.keys(names)],
      Object.entries(rows).map(([row, figures]) => [
        row,
        ...Object.values(names).map((name) => format(figures[name])),
      ]),
    );
  }

  goal(claim: string, measured: number | undefined, limit: number, unit = '×'): void {
    this.goals.push({ claim, measured, limit, unit });
  }

  finish(): void {
    const [steepest] = this.growths.toSorted((a, b) => b.growth - a.growth);
    const isTenfold = this.sizes.slice(1).every((size, index) => size === this.sizes[index] * 10);
    if (steepest && isTenfold) this.goal(`ten times the work: ${steepest.row}`, steepest.growth, 12);
    const verdict = ({ measured, limit }: Goal): string =>
      measured === undefined ? 'not measured' : measured <= limit ? 'met' : 'MISSED';
    printTable(
      ['goal', 'measured', 'limit', ''],
      this.goals.map((goal) => [
        goal.claim,
        `${format(goal.measured)} ${goal.unit}`,
        `${goal.limit.toLocaleString('en')} ${goal.unit}`,
        verdict(goal),
      ]),
    );
  }
}
