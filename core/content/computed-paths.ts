/** Paths that a script puts together while it runs, such as `levels/${n}.scene`. */
import type { Place } from '../base/problem';
import { nodesIn, startOf, type Node } from '../build/syntax';
import { fileKindOf, folderOf, foldersUpFrom, isInside, type FileIndex } from '../project';

export interface ComputedPath {
  /** The fixed texts, with something unknown between each two. */
  readonly pieces: readonly string[];
  readonly place: Place;
}

/** A string that merely ends like one of these is taken to name a file. */
export const TELLING_KINDS: ReadonlySet<string> = new Set(['prefab', 'scene', 'image']);

function isJoin(node: Node | undefined): boolean {
  return node?.type === 'TemplateLiteral' || (node?.type === 'BinaryExpression' && node.operator === '+');
}

function piecesOf(root: Node): string[] {
  const pieces = [''];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'StringLiteral') pieces[pieces.length - 1] += node.value;
    else if (node.type === 'TemplateElement') pieces[pieces.length - 1] += node.value.cooked ?? '';
    else if (node.type === 'BinaryExpression' && isJoin(node)) pending.push(node.right, node.left);
    else if (node.type === 'TemplateLiteral') {
      const { quasis, expressions } = node;
      pending.push(...quasis.flatMap((text, at) => [text, ...expressions.slice(at, at + 1)]).reverse());
    } else pieces.push('');
  }
  return pieces;
}

/** The templates and `+` expressions that end like the path of a scene, a prefab, an image or a sprite. */
export function computedPaths(file: string, text: string): ComputedPath[] {
  return [...nodesIn(file, text)].flatMap(([node, parent]) => {
    if (!isJoin(node) || isJoin(parent) || (node.type === 'TemplateLiteral' && node.quasis.length === 1))
      return [];
    const all = piecesOf(node);
    const whole = all.join('\0');
    const path = [whole, whole.replace(/#[^#]*$/, '')].find((path) => TELLING_KINDS.has(fileKindOf(path)));
    return path === undefined ? [] : [{ pieces: path.split('\0'), place: { file, ...startOf(node) } }];
  });
}

function fits(reference: string, pieces: readonly string[]): boolean {
  if (pieces.length === 1) return reference === pieces[0];
  if (!reference.startsWith(pieces[0])) return false;
  let at = pieces[0].length;
  for (const piece of pieces.slice(1, -1)) {
    const found = reference.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return reference.slice(at).endsWith(pieces[pieces.length - 1]);
}

/** Each reference that fits the path and names a file when looked up from `scene`. */
export function referencesFitting({ pieces }: ComputedPath, index: FileIndex, scene: string): string[] {
  const wanted = [pieces[0].replace(/^\.\//, ''), ...pieces.slice(1)];
  return foldersUpFrom(folderOf(scene)).flatMap((folder) =>
    [...index.paths]
      .filter((path) => isInside(path, folder))
      .map((path) => (folder === '' ? path : path.slice(folder.length + 1)))
      .filter((reference) => fits(reference, wanted))
      .sort(),
  );
}
