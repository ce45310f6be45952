/**
 * The one way to match what is typed into a search box. Every word must be found, in any order and letter case,
 * in the item's name or in its other texts, such as an id or a path. The whole name is the best match, then a
 * whole id, then words in the name, and last words that only the other texts hold.
 */

/** The name first, and then what else may match, in falling importance. */
export type SearchTexts = readonly [name: string, ...others: string[]];

/** Higher is better. Undefined for no match. */
export type Scorer = (texts: SearchTexts) => number | undefined;

const WORD_BREAKS = ' /_-.:';
const WHOLE_NAME = 1e6;
const WHOLE_OTHER = 1e5;

const fold = (text: string): string => text.normalize().toLowerCase();
const startsWord = (text: string, at: number): boolean => at === 0 || WORD_BREAKS.includes(text[at - 1]);

export function wordsOf(query: string): string[] {
  return fold(query).split(/\s+/).filter(Boolean);
}

function scoreRun(word: string, texts: readonly string[]): number {
  const rank = texts.findIndex((text) => text.includes(word));
  if (rank < 0) return -Infinity;
  const at = texts[rank].indexOf(word);
  return 1000 - 100 * rank + (at === 0 ? 50 : startsWord(texts[rank], at) ? 30 : 0);
}

function scoreLetters(word: string, text: string): number {
  let score = 0;
  let from = 0;
  for (const letter of word) {
    const at = text.indexOf(letter, from);
    if (at < 0) return -Infinity;
    if (at === from || startsWord(text, at)) score += 50 / word.length;
    from = at + letter.length;
  }
  return score;
}

/** With `loosely`, a word's letters may also be scattered. */
export function scorer(words: readonly string[], loosely = false): Scorer {
  const whole = words.join(' ');
  return (given) => {
    const texts = given.map(fold);
    let score =
      texts[0] === whole ? WHOLE_NAME : texts.includes(whole) ? WHOLE_OTHER : -texts[0].length / 100;
    for (const word of words)
      score += Math.max(
        scoreRun(word, texts),
        ...(loosely ? texts.map((text) => scoreLetters(word, text)) : []),
      );
    return score > -Infinity ? score : undefined;
  };
}

/** Leaves out the items that have no score. */
export function bestFirst<Item>(
  items: readonly Item[],
  scoreOf: (item: Item) => number | undefined,
  amongEquals: (a: Item, b: Item) => number = () => 0,
): Item[] {
  return items
    .map((item) => ({ item, score: scoreOf(item) ?? -Infinity }))
    .filter(({ score }) => score > -Infinity)
    .sort((a, b) => b.score - a.score || amongEquals(a.item, b.item))
    .map(({ item }) => item);
}

/** The matches, best first. With `loosely`, scattered letters count if nothing else matches. */
export function search<Item>(
  items: readonly Item[],
  query: string,
  textsOf: (item: Item) => SearchTexts,
  { loosely = false } = {},
): readonly Item[] {
  const words = wordsOf(query);
  if (words.length === 0) return items;
  const bestBy = (scoreOf: Scorer): Item[] => bestFirst(items, (item) => scoreOf(textsOf(item)));
  const found = bestBy(scorer(words));
  return found.length === 0 && loosely ? bestBy(scorer(words, true)) : found;
}
