/**
 * What must hold after any change to a document: the window's mirror shows it, a save would open as it, undo gives
 * the state before and redo this one. Undo and redo are tried on a copy, so that checking disturbs nothing.
 */
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { readDocument, writeDocument, type DocumentKind } from '../../core/document';
import { gridOf } from '../../core/fields';
import { revert } from '../../core/history/transaction';
import { collapseWorld, loadWorld } from '../../core/prefab';
import type { ChangeSet } from '../../core/protocol/change-set';
import { applyChangeSet } from '../../core/protocol/mirror';
import type { OpenDocument, Session } from '../../core/session';
import { World } from '../../core/world';
import { picture } from './worlds';

/** Each check reads the whole document, so those that test a limit are left out. */
const MOST_ENTITIES = 2000;
const MOST_CELLS = 100_000;

function isSmall(world: World): boolean {
  const cellsOf = (grid) => (grid ? (grid.right - grid.left) * (grid.bottom - grid.top) : 0);
  return (
    world.size <= MOST_ENTITIES &&
    world.entities().every(({ components }) => cellsOf(gridOf(components)) <= MOST_CELLS)
  );
}

export function savedText(world: World, kind: DocumentKind): string {
  return writeDocument(collapseWorld(world, kind));
}

export class Laws {
  private readonly mirrors = new Map<number, World>();
  /** For each document, its saved form by state number. */
  private readonly texts = new Map<OpenDocument, Map<number, string>>();
  private broken: unknown;

  constructor(private readonly session: Session) {
    session.events.on((name, payload) => {
      if (name === 'project.opened') this.mirrors.clear();
      if (name !== 'document.changed') return;
      const changes = payload as ChangeSet;
      if (!this.mirrors.has(changes.document)) this.mirrors.set(changes.document, new World());
      applyChangeSet(this.mirrors.get(changes.document)!, changes);
    });
    for (const hook of [session.hooks.opened, session.hooks.changed]) {
      hook.on((document: OpenDocument) => {
        // A throw from here would pass for a refusal of the edit.
        try {
          if (!document.failure && isSmall(document.world)) this.verify(document);
        } catch (error) {
          this.broken ??= error;
        }
      });
    }
  }

  check(): void {
    if (this.broken) throw this.broken;
  }

  private verify(document: OpenDocument): void {
    const { id, path, kind, history } = document;
    const world = document.world.fork();
    const shown = picture(world);
    same(picture(this.mirrors.get(id)!), shown, 'the mirror');

    const text = savedText(world, kind);
    const read = readDocument(text, { file: path, kind }).document;
    same(writeDocument(read), text, 'the save, read and written again');
    const library = this.session.prefabs.libraryFor(path);
    const isBehind = world
      .entities()
      .some(
        ({ instance }) =>
          instance && instance.prefab.revision !== library.get(instance.prefab.source).revision,
      );
    if (!isBehind) same(picture(loadWorld(read, library)), shown, 'the save, opened again');

    const texts = this.texts.get(document) ?? new Map<number, string>();
    this.texts.set(document, texts);
    if (texts.has(history.state)) return same(text, texts.get(history.state), 'a state that came back');
    texts.set(history.state, text);
    const before = texts.get((history.entries[history.position - 2] ?? history.base).state);
    if (history.position === 0 || before === undefined) return;
    const redo = revert(world, history['steps'][history.position - 1].commands);
    same(savedText(world, kind), before, 'undo');
    revert(world, redo);
    same(savedText(world, kind), text, 'redo');
  }
}

/** `toEqual` alone would take most of a property test's time. */
export function same(actual: unknown, expected: unknown, law: string): void {
  if (!isDeepStrictEqual(actual, expected)) expect(actual, law).toEqual(expected);
}

/** How much a `document.changed` event holds, in numbers and characters. */
export function sizeOfChanges(payload: unknown): number {
  const { words, text } = payload as ChangeSet;
  return words.length + text.length;
}
