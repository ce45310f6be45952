import { KilnError } from '../../base/problem';
import { Signal } from '../../base/signal';
import { isScriptPath, ScriptCompiler } from '../../build/compile';
import { decodeText, encodeText } from '../../json/text';
import { fileKindOf, isPackagePath, type FileWrite } from '../../project';
import type { ScriptBuffer, ScriptStatus } from '../../protocol/features/scripts';
import { encodeLike } from '../files/bytes';
import type { FileBatch } from '../hooks';
import type { Workspace } from '../workspace';

export interface ScriptVersion {
  readonly text: string;
  /** How often the script's text had been replaced from its file by then. */
  readonly generation: number;
}

export interface ScriptChange {
  readonly path: string;
  /** Undefined where there was, or is, no such script. */
  readonly before: ScriptVersion | undefined;
  readonly after: string | undefined;
  /** `history` is an undo or redo of a rebuild, which brings its own output along. */
  readonly cause: 'typing' | 'command' | 'disk' | 'history';
}

export interface UnsavedScript extends ScriptBuffer {
  /** The file's text that the edits started from. */
  readonly base: string | undefined;
}

interface Buffer {
  text: string;
  /** The file's text when it was last read or written; undefined once the file is gone. */
  saved: string | undefined;
  /** What another program has since written under unsaved edits. */
  diskText?: string;
}

/** The one buffer of each script. Builders, Play and the code pane all read from here. */
export class Scripts {
  /** The text of a script has changed. Only scripts that something has read are heard of. */
  readonly changed = new Signal<[change: ScriptChange]>();
  /** Anything about a buffer has changed, such as whether it is saved. */
  readonly statusChanged = new Signal<[path: string]>();
  readonly compiler: ScriptCompiler;
  private readonly buffers = new Map<string, Buffer>();
  private readonly generations = new Map<string, number>();

  constructor(private readonly workspace: Workspace) {
    this.compiler = new ScriptCompiler((path) => this.text(path), workspace);
    workspace.hooks.attached.on(() => this.publishUnsaved());
  }

  /** The scripts with unsaved edits. */
  get unsaved(): UnsavedScript[] {
    const dirty = [...this.buffers].filter(([, buffer]) => isDirty(buffer));
    return dirty.map(([path, { saved }]) => ({ ...this.open(path), base: saved }));
  }

  /** With unsaved edits. Undefined if there is no such script. */
  text(path: string): string | undefined {
    return this.load(path)?.text;
  }

  open(path: string): ScriptBuffer {
    return { ...this.statusOf(path), text: this.require(path).text };
  }

  edit(path: string, text: string, cause: ScriptChange['cause'] = 'command'): void {
    const buffer = this.require(path);
    const before = buffer.text;
    if (text === before) return;
    buffer.text = text;
    if (text === buffer.diskText) Object.assign(buffer, { saved: text, diskText: undefined });
    this.publish(path, cause === 'typing' ? undefined : text);
    this.announce({ path, before, after: text, cause });
  }

  /** Brings back unsaved text after a crash. If the file is no longer `base`, the two are up for comparison. */
  restore(path: string, text: string, base: string | undefined): void {
    if (!isScriptPath(path)) return;
    const before = this.text(path);
    const onDisk = this.readFile(path);
    const clashes = onDisk !== undefined && onDisk !== base && onDisk !== text;
    this.buffers.set(path, clashes ? { text, saved: base, diskText: onDisk } : { text, saved: onDisk });
    this.publish(path, text);
    this.announce({ path, before, after: text, cause: 'history' });
  }

  /**
   * What saving these scripts would write. Their buffers find themselves saved when they hear of it.
   * Throws rather than let a change that the author has not seen be overwritten.
   */
  pendingWrites(paths: readonly string[] = this.unsaved.map(({ path }) => path)): FileWrite[] {
    for (const path of paths) this.reread(path);
    const unsaved = this.unsaved.filter(({ path }) => paths.includes(path));
    const clash = unsaved.find(({ diskText }) => diskText !== undefined);
    if (clash) {
      const message =
        'Another program has changed this script. Compare the two in the Code pane, and choose one.';
      throw new KilnError('script-changed', message, { file: clash.path });
    }
    return unsaved.map(({ path, text }) => {
      const bytes = this.workspace.files.read(path);
      return { path, content: encodeLike(bytes, text), replaces: bytes && [bytes] };
    });
  }

  rereadUnsaved(): void {
    for (const { path } of this.unsaved) this.reread(path);
  }

  /** Kiln has moved the file under an unsaved buffer, or rewritten both. A comparison that was due still is. */
  follow({ path, base, diskText }: UnsavedScript, to: string, text: string): void {
    const before = this.text(to);
    const onDisk = this.readFile(to);
    const clashes = diskText !== undefined && onDisk !== text;
    this.buffers.set(to, clashes ? { text, saved: base, diskText: onDisk } : { text, saved: onDisk });
    this.publish(to, text);
    if (text !== before) this.announce({ path: to, before, after: text, cause: 'disk' });
    if (to !== path) this.discard(path);
  }

  versionOf(path: string): ScriptVersion | undefined {
    const text = this.text(path);
    return text === undefined ? undefined : { text, generation: this.generationOf(path) };
  }

  /** For undo and redo. Text from before another program's change is compared with the file before it replaces that. */
  returnTo(path: string, { text, generation }: ScriptVersion): void {
    const buffer = this.require(path);
    if (text === buffer.text) return;
    if (generation !== this.generationOf(path)) buffer.diskText ??= buffer.saved;
    this.edit(path, text, 'history');
  }

  /** Drops unsaved edits in favour of the file. */
  discard(path: string): void {
    const buffer = this.buffers.get(path);
    if (!buffer) return;
    const text = this.readFile(path);
    this.replace(path, buffer, text, text === buffer.saved ? 'command' : 'disk');
  }

  /** Lets the next save overwrite what another program wrote. */
  keepMine(path: string): void {
    const buffer = this.require(path);
    Object.assign(buffer, { saved: buffer.diskText ?? buffer.saved, diskText: undefined });
    this.publish(path);
  }

  filesChanged({ paths }: FileBatch): void {
    this.compiler.forget(paths);
    for (const path of paths) if (this.buffers.has(path)) this.workspace.guard(() => this.reread(path));
    const listed = [...paths].some(
      (path) => isPackagePath(path) || ['prefab', 'image', 'script'].includes(fileKindOf(path)),
    );
    if (listed) this.workspace.emit('scripts.typingsChanged', undefined);
  }

  /** For a window that is new. */
  private publishUnsaved(): void {
    for (const { path, text } of this.unsaved) this.publish(path, text);
  }

  private reread(path: string): void {
    const buffer = this.buffers.get(path);
    if (!buffer) return;
    const text = this.readFile(path);
    if (text === (buffer.diskText ?? buffer.saved)) return;
    if (!isDirty(buffer)) return this.replace(path, buffer, text, 'disk');
    // Compared as written, since a text that no file can hold exactly must still count as saved.
    const agrees = text === decodeText(encodeText(buffer.text));
    if (agrees) Object.assign(buffer, { saved: buffer.text, diskText: undefined });
    else if (text === undefined) Object.assign(buffer, { saved: undefined, diskText: undefined });
    else buffer.diskText = text === buffer.saved ? undefined : text;
    this.publish(path);
  }

  private replace(
    path: string,
    buffer: Buffer,
    text: string | undefined,
    cause: ScriptChange['cause'],
  ): void {
    if (text === undefined) this.buffers.delete(path);
    else this.buffers.set(path, { text, saved: text });
    this.publish(path, text);
    if (text !== buffer.text) this.announce({ path, before: buffer.text, after: text, cause });
  }

  private generationOf(path: string): number {
    return this.generations.get(path) ?? 0;
  }

  private announce({
    before,
    ...change
  }: Omit<ScriptChange, 'before'> & { before: string | undefined }): void {
    const generation = this.generationOf(change.path);
    if (change.cause === 'disk') this.generations.set(change.path, generation + 1);
    this.changed.emit({ ...change, before: before === undefined ? undefined : { text: before, generation } });
  }

  private readFile(path: string): string | undefined {
    const bytes = this.workspace.files.read(path);
    return bytes && decodeText(bytes, path);
  }

  private load(path: string): Buffer | undefined {
    if (!this.buffers.has(path) && isScriptPath(path) && this.workspace.index.has(path)) {
      const text = this.readFile(path);
      if (text !== undefined) this.buffers.set(path, { text, saved: text });
    }
    return this.buffers.get(path);
  }

  private require(path: string): Buffer {
    const buffer = this.load(path);
    if (buffer) return buffer;
    throw new KilnError('missing-script', 'The project has no such .ts, .js or .json file.', { file: path });
  }

  private statusOf(path: string): ScriptStatus {
    const buffer = this.load(path);
    return {
      path,
      dirty: !!buffer && isDirty(buffer),
      missing: buffer?.saved === undefined,
      diskText: buffer?.diskText,
    };
  }

  private publish(path: string, text?: string): void {
    this.workspace.emit('scripts.changed', { ...this.statusOf(path), text });
    this.statusChanged.emit(path);
  }
}

function isDirty({ text, saved, diskText }: Buffer): boolean {
  return text !== saved || diskText !== undefined;
}
