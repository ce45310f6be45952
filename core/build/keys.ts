/** Keys and field names are paths: segments joined by `/`, in which `\`, `/` and `#` are escaped. */

export function escapeSegment(name: string): string {
  return /[\\/#]/.test(name) ? name.replace(/[\\/#]/g, '\\$&') : name;
}

export function unescapeSegment(segment: string): string {
  return segment.replace(/\\(.)/gs, '$1');
}

/** The segments of a path, still escaped. */
export function splitPath(path: string): string[] {
  const segments: string[] = [];
  let start = 0;
  for (let i = 0; i < path.length; i++) {
    if (path[i] === '\\') i++;
    else if (path[i] === '/') {
      segments.push(path.slice(start, i));
      start = i + 1;
    }
  }
  segments.push(path.slice(start));
  return segments;
}

export function isBelow(path: string, ancestor: string): boolean {
  return path.length > ancestor.length && path[ancestor.length] === '/' && path.startsWith(ancestor);
}

/** The key of a record: `rank` counts from 1 among the siblings that share its name. */
export function childKey(parentKey: string | undefined, name: string, rank: number): string {
  const segment = rank === 1 ? escapeSegment(name) : `${escapeSegment(name)}#${rank}`;
  return parentKey === undefined ? segment : `${parentKey}/${segment}`;
}

/** Names a target among what a build makes: the entity with this key, or one inside the prefab that it places. */
export function nestedKey(key: string, inner?: string): string {
  return inner === undefined ? key : `${key}/#/${inner}`;
}

/** 64 bits of a text, as 14 letters and digits. It tells texts apart; it is no defence against forgery. */
export function digest(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return spell(low ^ Math.imul(high, 31)) + spell(high + low);
}

function spell(bits: number): string {
  const mixed = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  const whole = (mixed ^ (mixed >>> 15)) >>> 0;
  // In two parts, since `toString(36)` is several times slower on what is not a small integer.
  const [high, low] = [Math.floor(whole / 36 ** 4) | 0, (whole % 36 ** 4) | 0];
  return high.toString(36).padStart(3, '0') + low.toString(36).padStart(4, '0');
}

/** The id of a new built entity. It is the same wherever and whenever that owner bakes that key. */
export function builtId(name: string, owner: string, key: string, isTaken: (id: string) => boolean): string {
  const words = name.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  const slug = words.slice(0, 24).replace(/^-|-$/g, '') || 'built';
  for (let attempt = 0; ; attempt++) {
    const id = `${slug}-${digest(`${attempt}\n${owner}\n${key}`).slice(-10)}`;
    if (!isTaken(id)) return id;
  }
}
