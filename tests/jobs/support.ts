import { setImmediate } from 'node:timers/promises';
import { MemoryFiles } from '../../core/project';
import { DiskFiles } from '../../electron/project/disk-files';
import { TestEditor } from '../support/editor';
import { temporaryFolder } from '../support/folders';

/** An editor whose jobs pause after every step, where `meanwhile` can be told to do something once. */
export function paced(files, onDisk = false) {
  const waiting = [];
  const pause = () => setImmediate(waiting.shift()?.());
  const editor = new TestEditor(
    onDisk ? new DiskFiles(temporaryFolder(files)) : new MemoryFiles(files),
    undefined,
    { turnMs: 0, longEdit: 100, pause },
  );
  editor.open('level.scene');
  const meanwhile = (work, pauses = 1) =>
    new Promise((resolve) => (waiting[pauses - 1] = () => resolve(work())));
  const cancel = () => editor.send('jobs.cancel', { task: editor.last('progress').task });
  return { editor, meanwhile, cancel };
}
