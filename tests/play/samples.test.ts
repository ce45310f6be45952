import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fileKindOf } from '../../core/project';
import { DiskFiles } from '../../electron/project/disk-files';
import { fromRoot } from '../../scripts/root';
import { start } from './support';

const SAMPLES = fromRoot('../shared/format/samples');

describe.skipIf(!fs.existsSync(SAMPLES))("another engine's scenes (skipped without ../shared)", () => {
  it('all play, with nothing worse than files that the samples leave out', async () => {
    const files = new DiskFiles(SAMPLES);
    const documents = files.list().filter((path) => ['scene', 'prefab'].includes(fileKindOf(path)));
    expect(documents.length).toBeGreaterThan(5);
    for (const path of documents) {
      const { game, run, engine } = await start(files, {}, path);
      run(30);
      engine.stop();
      expect(
        game.problems.filter(
          ({ code, message }) =>
            code !== 'script-not-run' &&
            code !== 'prefab-missing' &&
            !/^The sound .* is missing/.test(message),
        ),
        path,
      ).toEqual([]);
    }
  });
});
