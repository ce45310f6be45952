import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { float, formatFloat32, formatFloat64 } from '../../core/json/number';
import { parseJson } from '../../core/json/parse';
import { formatJson, stringifyJson } from '../../core/json/stringify';
import { compareUtf8, decodeText } from '../../core/json/text';
import { jsonEqual } from '../../core/json/value';
import { JsonWriter } from '../../core/json/writer';
import { Site, WordReader, WordWriter } from '../../core/protocol/words';
import { anyJson, anyKey } from './support';

describe('numbers', () => {
  it.each([
    ['1', '1'],
    ['1.0', '1.0'],
    ['1.50', '1.5'],
    ['1e2', '100.0'],
    ['1E+2', '100.0'],
    ['-0', '-0.0'],
    ['0.00001', '0.00001'],
    ['0.000001', '1e-6'],
    ['1e15', '1000000000000000.0'],
    ['15e15', '1.5e+16'],
    ['1e-400', '0.0'],
    ['9007199254740993', '9007199254740993'],
    ['18446744073709551615', '18446744073709551615'],
    ['18446744073709551616', '1.8446744073709552e+19'],
    ['-9223372036854775808', '-9223372036854775808'],
    ['-9223372036854775809', '-9.223372036854776e+18'],
    ['0.058499999999999996', '0.058499999999999996'],
    ['0.9200000166893005', '0.9200000166893005'],
  ])('%s is written %s', (token, canonical) => {
    expect(formatJson(parseJson(token))).toBe(canonical);
    expect(stringifyJson(parseJson(`[${token}]`)).slice(1, -1)).toBe(
      token === '0.000001' ? token : canonical,
    );
  });

  it.each([
    [1, '1.0'],
    [0.10000000149011612, '0.1'],
    [16777217, '16777216.0'],
    [36777.3125, '36777.312'],
    [-4.371139e-8, '-4.371139e-8'],
    [1e-6, '0.000001'],
    [1e-7, '1e-7'],
    [1e12, '1000000000000.0'],
    [1e13, '1e+13'],
    [123456789, '123456790.0'],
    [3.4028234663852886e38, '3.4028235e+38'],
    [1e-45, '1e-45'],
    [-0, '-0.0'],
  ])('the 32-bit float %s is written %s', (value, text) => expect(formatFloat32(value)).toBe(text));

  it('spells any 32-bit float with the fewest digits that read back', () => {
    const floats = fc.oneof(
      fc.float({ noNaN: true, noDefaultInfinity: true }),
      fc.integer().map((n) => Math.fround(n / 7919)),
      fc.integer({ min: -149, max: 127 }).map((n) => 2 ** n),
    );
    const law = fc.property(floats, (value) => {
      const text = formatFloat32(value);
      expect(Math.fround(Number(text))).toBe(value);
      const writer = new JsonWriter();
      writer.float32(value);
      expect(decodeText(writer.take())).toBe(text);
      const digits = text.replace(/e.*|\D/g, '').replace(/^0+|0+$/g, '').length;
      if (digits > 1) expect(Math.fround(Number(value.toPrecision(digits - 1)))).not.toBe(value);
    });
    fc.assert(law, { seed: 1, numRuns: 5000 });
  });

  it('reads back any 64-bit float, and any decimal as JavaScript does', () => {
    const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
    const law = fc.property(doubles, fc.integer(), fc.nat(), (value, whole, fraction) => {
      expect(parseJson(formatFloat64(value))).toEqual(float(value));
      expect(Number(parseJson(`${whole}.${fraction}`))).toBe(Number(`${whole}.${fraction}`));
    });
    fc.assert(law, { seed: 2, numRuns: 3000 });
  });

  it('refuses to write what is not finite', () => {
    expect(() => formatJson([NaN])).toThrow(/not a finite/);
    expect(() => formatFloat32(1e39)).toThrow(/not a finite/);
  });
});

describe('text', () => {
  it('carries any value through both layouts', () => {
    const law = fc.property(anyJson, (value) => {
      const repeated = [value, value, { again: value }];
      expect(jsonEqual(parseJson(stringifyJson(repeated)), repeated)).toBe(true);
      expect(jsonEqual(parseJson(formatJson(repeated)), repeated)).toBe(true);
    });
    fc.assert(law, { seed: 3, numRuns: 500 });
  });

  it('skips undefined members, beside exact numbers too', () => {
    expect(stringifyJson({ a: undefined, b: [undefined, float(1)], c: { d: undefined } })).toBe(
      '{"b":[null,1.0],"c":{}}',
    );
  });

  it('orders strings by their UTF-8 bytes', () => {
    const law = fc.property(anyKey, anyKey, (a, b) => {
      expect(Math.sign(compareUtf8(a, b))).toBe(Buffer.compare(Buffer.from(a), Buffer.from(b)));
    });
    fc.assert(law, { seed: 4, numRuns: 1000 });
  });

  it('escapes only what the format does, and never writes half a character', () => {
    expect(formatJson('"\\\b\f\n\r\t\x1f/\x7f\u2028é\ud800')).toBe(
      '"\\"\\\\\\b\\f\\n\\r\\t\\u001f/\x7f\u2028é\ufffd"',
    );
  });

  it('reads an object with more keys than it can remember', () => {
    const keys = Array.from({ length: 30_000 }, (_, index) => [`k${index}`, { index }]);
    const value = [Object.fromEntries(keys), Object.fromEntries(keys.slice(5))];
    expect(jsonEqual(parseJson(JSON.stringify(value)), value)).toBe(true);
  });

  it('decodes short and empty files', () => {
    expect(
      [[], [0x61], [0xef, 0xbb, 0xbf], [0xff, 0xfe]].map((bytes) => decodeText(Uint8Array.from(bytes))),
    ).toEqual(['', 'a', '', '']);
  });
});

it('any value crosses to the window as words, and what is shared stays shared', () => {
  const law = fc.property(fc.array(anyJson), (values) => {
    const [out, site] = [new WordWriter(), new Site()];
    const sent = [values, 'half \ud800', 2 ** 28, -(2 ** 28), values];
    for (const value of sent) out.value(value, site);
    const reader = new WordReader(out.finish());
    const received = sent.map(() => reader.value());
    expect(jsonEqual(received, sent)).toBe(true);
    expect(received[4]).toBe(received[0]);
  });
  fc.assert(law, { seed: 3, numRuns: 200 });
});
