const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const RANDOM_LENGTH = 5;
const MAX_SLUG_LENGTH = 32;
/** The random part always starts with a digit, so that `coin-chest` is not taken for a generated id. */
const RANDOM_PART = /-\d[0-9a-hjkmnp-tv-z]{5}$/;

export function isGeneratedId(id: string): boolean {
  return RANDOM_PART.test(id);
}

export function slugOf(name: string): string {
  const words = name
    .replace(RANDOM_PART, '')
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['entity'];
  return [...words.join('-')].slice(0, MAX_SLUG_LENGTH).join('');
}

/** A readable name plus a random part, such as `coin-7k2xq9`, so that two git branches do not pick the same id. */
export function newEntityId(
  name: string,
  isTaken: (id: string) => boolean,
  random: () => number = Math.random,
): string {
  const slug = slugOf(name);
  for (;;) {
    let id = `${slug}-${Math.floor(random() * 10)}`;
    for (let i = 0; i < RANDOM_LENGTH; i++) id += ALPHABET[Math.floor(random() * ALPHABET.length)];
    if (!isTaken(id)) return id;
  }
}
