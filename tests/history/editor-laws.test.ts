import { expect, test } from 'vitest';
import type { Transaction } from '../../core/history';
import { MemoryFiles } from '../../core/project';
import { createSession } from '../../core/session';
import { scene } from '../edit/support';
import { Laws } from '../support/laws';

const rename = (tx: Transaction) => tx.setName(tx.world.require('a'), 'Renamed');

test.each([
  ['undo', (tx: Transaction) => (rename(tx), tx.world.update(tx.world.require('a'), { disabled: true }))],
  [
    'the mirror',
    (tx: Transaction) => (rename(tx), Object.assign(tx.world.get(tx.world.require('b')), { name: 'x' })),
  ],
  ['the save, opened again', (tx: Transaction) => tx.setName(tx.world.require('c/inner'), undefined)],
])('the test editor notices a change that breaks %s', (law, change) => {
  const session = createSession(
    new MemoryFiles({
      'a.scene': scene([{ id: 'a' }, { id: 'b' }, { id: 'c', prefab: { source: 'c.prefab' } }]),
      'c.prefab': scene([{ id: 'root' }, { id: 'inner', name: 'Inner', parent: 'root' }], 1),
    }),
  );
  const laws = new Laws(session);
  session.attach();
  const document = session.documentFiles.open('a.scene');
  laws.check();
  document.sync({ label: 'Break', origin: 'hand' }, change);
  session.dispose();
  expect(() => laws.check()).toThrow(law);
});
