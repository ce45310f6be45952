export function sameItems<T>(a: readonly T[], b: readonly T[], isSame?: (a: T, b: T) => boolean): boolean {
  return a.length === b.length && a.every((item, at) => (isSame ? isSame(item, b[at]) : item === b[at]));
}

export function sameMembers<T extends object>(a: T, b: T, except?: keyof T): boolean {
  for (const key in a) if (key !== except && a[key] !== b[key]) return false;
  for (const key in b) if (key !== except && a[key] !== b[key]) return false;
  return true;
}
