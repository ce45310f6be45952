const decoder = new TextDecoder();

const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^['‘’“”]/, 'JSON strings take straight double quotes.'],
  [/^-?(NaN|Infinity|inf|nan)\b/, 'JSON numbers must be finite.'],
  [/^(True|False|None|TRUE|FALSE|NULL|Null|undefined)\b/, 'JSON spells these true, false and null.'],
  [/^[+.]\d/, 'A JSON number starts with a digit or a minus sign.'],
  [/^[\u00a0\u2000-\u200b\u202f\u3000\ufeff]/, 'This is an invisible character, not an ordinary space.'],
  [/^\0/, 'The file is UTF-32, UTF-16 with no byte order mark, or not text. Save it as UTF-8.'],
];

/** Says what stands at `offset` instead of what was expected, naming the usual causes. */
export function describeUnexpected(
  bytes: Uint8Array,
  offset: number,
  expected: string,
): { code: string; message: string } {
  const syntax = (message: string): { code: string; message: string } => ({ code: 'syntax', message });
  if (offset >= bytes.length) {
    if (bytes.every((byte) => byte <= 0x20)) return syntax('The file is empty.');
    return syntax(`The file ends where ${expected} should be; it may be cut short.`);
  }
  const ahead = decoder.decode(bytes.subarray(offset, offset + 48));
  if (/^(<{7}|={7}|>{7}|\|{7})/.test(ahead)) {
    const message = `Unresolved git merge conflict: this line is a conflict marker (${ahead.slice(0, 7)}).`;
    return { code: 'conflict-markers', message };
  }
  if (ahead.startsWith('version https://git-lfs')) {
    return syntax('This is a Git LFS pointer, not the file itself. Run "git lfs pull".');
  }
  const hint = HINTS.find(([pattern]) => pattern.test(ahead))?.[1];
  return syntax(`Expected ${expected}, but found ${describeToken(ahead)}.${hint ? ` ${hint}` : ''}`);
}

function describeToken(ahead: string): string {
  if (ahead.startsWith('"')) return 'a string';
  const token = /^([\w.+-]{1,20}|[^\p{C}\p{Z}])/u.exec(ahead)?.[0];
  if (token !== undefined) return `"${token}"`;
  return `U+${(ahead.codePointAt(0) ?? 0xfeff).toString(16).toUpperCase().padStart(4, '0')}`;
}
