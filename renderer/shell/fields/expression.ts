const CONSTANTS = new Map([
  ['pi', Math.PI],
  ['tau', 2 * Math.PI],
]);
const FUNCTIONS = new Map<string, (n: number) => number>([
  ['abs', Math.abs],
  ['ceil', Math.ceil],
  ['cos', Math.cos],
  ['floor', Math.floor],
  ['round', Math.round],
  ['sin', Math.sin],
  ['sqrt', Math.sqrt],
  ['tan', Math.tan],
]);
const TOKEN = /0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z]+|\S/g;
const MAX_LENGTH = 200;

/** Recursive descent. Whatever does not parse becomes NaN, which spreads to the result. */
class Calculator {
  private at = 0;

  constructor(private readonly tokens: readonly string[]) {}

  all(): number {
    const value = this.sum();
    return this.at === this.tokens.length ? value : NaN;
  }

  private take(token: string): boolean {
    if (this.tokens[this.at] !== token) return false;
    this.at++;
    return true;
  }

  private sum(): number {
    for (let value = this.product(); ;) {
      if (this.take('+')) value += this.product();
      else if (this.take('-')) value -= this.product();
      else return value;
    }
  }

  private product(): number {
    for (let value = this.signed(); ;) {
      if (this.take('*')) value *= this.signed();
      else if (this.take('/')) value /= this.signed();
      else if (this.take('%')) value %= this.signed();
      else return value;
    }
  }

  private signed(): number {
    if (this.take('-')) return -this.signed();
    if (this.take('+')) return this.signed();
    const base = this.atom();
    if (!this.take('^')) return base;
    const exponent = this.signed();
    return Number.isNaN(base) ? NaN : base ** exponent;
  }

  private atom(): number {
    if (this.take('(')) {
      const value = this.sum();
      return this.take(')') ? value : NaN;
    }
    const token = this.tokens[this.at++] ?? 'nothing';
    const call = FUNCTIONS.get(token);
    if (call) return this.tokens[this.at] === '(' ? call(this.atom()) : NaN;
    return CONSTANTS.get(token) ?? Number(token);
  }
}

/** Arithmetic leaves noise in the last digits, as in 0.1 + 0.2. */
export function withoutNoise(value: number): number {
  return Number.isInteger(value) ? value + 0 : Number(value.toPrecision(14));
}

function evaluate(text: string): number | undefined {
  const tokens = text.toLowerCase().replaceAll('−', '-').match(TOKEN) ?? [];
  const value = text.length > MAX_LENGTH ? NaN : new Calculator(tokens).all();
  if (!Number.isFinite(value)) return undefined;
  return Number(text) === value ? value + 0 : withoutNoise(value);
}

/** A number to set, or a change to each current value. */
export type NumberEntry = number | ((current: number) => number);

/** Reads `16 * 3`, `sqrt(2) / 2` or a relative `+= 4`. Undefined if it is none of these, or is not finite. */
export function parseNumberEntry(text: string): NumberEntry | undefined {
  const relative = /^\s*([-+*/])=(.*)$/.exec(text);
  if (!relative) return evaluate(text);
  const operand = evaluate(relative[2]);
  if (operand === undefined || (relative[1] === '/' && operand === 0)) return undefined;
  return (current) => {
    const results = {
      '+': current + operand,
      '-': current - operand,
      '*': current * operand,
      '/': current / operand,
    };
    return withoutNoise(results[relative[1] as keyof typeof results]);
  };
}
