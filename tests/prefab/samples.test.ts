import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringifyJson } from '../../core/json/stringify';
import { fromRoot } from '../../scripts/root';
import { TestEditor } from '../support/editor';
import { instance, scene } from './files';

const FOLDER = fromRoot('../shared/format/samples/sindri-engine/games/lamplighter/assets');

test.skipIf(!fs.existsSync(FOLDER))(
  "the Sindri engine's nested windmill expands, saves back and unpacks (skipped without ../shared/format/samples)",
  async () => {
    const paths = ['prefabs/windmill-kit.prefab', 'prefabs/windmill.prefab'];
    const files = Object.fromEntries(
      paths.map((path) => [path, fs.readFileSync(join(FOLDER, path), 'utf8')]),
    );
    const level = scene(instance('mill', paths[0]));
    const editor = TestEditor.with({ ...files, 'level.scene': level });
    expect([editor.world.size, editor.text()]).toEqual([7, level]);

    await editor.send('prefabs.unpack', { instances: ['mill'], completely: true });
    const hinge = stringifyJson(editor.entity('mill/mechanism/windmill-hinge').components);
    expect(hinge).toContain('"first":"mill/mechanism","second":"mill/mechanism/windmill-rotor"');
  },
);
