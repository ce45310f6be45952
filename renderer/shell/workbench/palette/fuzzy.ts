const WORD_BREAKS = ' /_-.:';

function fold(text: string): string {
  return text.normalize().toLowerCase();
}

/** Whole runs beat scattered letters, and a run is better at the start of a word or in a path's last part. */
function scoreWord(word: string, text: string): number | undefined {
  const startsWord = (at: number): boolean => at === 0 || WORD_BREAKS.includes(text[at - 1]);
  const nameStart = text.lastIndexOf('/') + 1;
  const inName = text.indexOf(word, nameStart);
  const run = inName >= 0 ? inName : text.indexOf(word);
  if (run >= 0)
    return 100 + (inName >= 0 ? 40 : 0) + (startsWord(run) ? 30 : 0) + (run === nameStart ? 20 : 0);

  let score = 0;
  let from = 0;
  for (const letter of word) {
    const at = text.indexOf(letter, from);
    if (at < 0) return undefined;
    if (at === from || startsWord(at)) score += 50 / word.length;
    from = at + letter.length;
  }
  return score;
}

/** The items that hold every word of the query, best first. Only if there are none do scattered letters count. */
export function fuzzyFilter<Item>(
  items: readonly Item[],
  query: string,
  textOf: (item: Item) => string,
): readonly Item[] {
  const words = fold(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  const matches: { item: Item; score: number; whole: boolean }[] = [];
  for (const item of items) {
    const text = fold(textOf(item));
    const score = words.reduce((sum, word) => sum + (scoreWord(word, text) ?? -Infinity), -text.length / 100);
    if (score > -Infinity) matches.push({ item, score, whole: words.every((word) => text.includes(word)) });
  }
  const whole = matches.filter((match) => match.whole);
  return (whole.length > 0 ? whole : matches).sort((a, b) => b.score - a.score).map((match) => match.item);
}
