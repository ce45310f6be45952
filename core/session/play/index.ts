import { KilnError } from '../../base/problem';
import { freeComponentKey, kilnScript } from '../../components';
import { addComponent } from '../../edit';
import { encodeText } from '../../json/text';
import { declaredProperties } from '../../play/scripts/properties';
import { folderAsSpelt, normalisePath, type FileWrite } from '../../project';
import type { ArgsOf } from '../../protocol/table';
import type { Session } from '../session';
import { SCRIPT_TEMPLATES } from './templates';

export function installPlay(session: Session): void {
  session.handle('play.properties', ({ path }) => declaredProperties(path, session.scripts.text(path) ?? ''));
  session.handle('play.newScript', (args) => newScript(session, args));
}

function newScript(
  session: Session,
  { document: id, entities, name, template = 'mover', reuse }: ArgsOf<'play.newScript'>,
): string {
  const folder = folderAsSpelt(session.index, 'scripts');
  const path = normalisePath(`${folder}/${name.replace(/\.ts$/i, '')}.ts`);
  if (!path?.startsWith(`${folder}/`))
    throw new KilnError('bad-name', `"${name}" cannot be the name of a file.`);
  const existing = session.index.resolve(path, '');
  if (existing && (!reuse || existing.wrongCase))
    throw new KilnError('file-exists', `"${path}" exists already.`);
  const document = session.document(id);
  const handles = entities.map((entity) => document.world.require(entity));

  const { text, equip, fields } = SCRIPT_TEMPLATES[template];
  const writes: FileWrite[] = existing ? [] : [{ path, content: [encodeText(text)] }];
  if (fields && !session.components.registry.get(fields.type))
    writes.push(session.components.fileWith(fields.type, fields.declaration, fields.type));
  if (writes.length > 0) session.writeFiles(writes);
  const source = session.index.referenceTo(path, document.path);
  document.edit({ label: 'Add script' }, (tx) => {
    for (const handle of handles) {
      const { components } = tx.world.get(handle);
      const vacant = kilnScript.of(components)?.source === '';
      tx.setComponent(handle, vacant ? kilnScript.type : freeComponentKey(kilnScript.type, components), {
        source,
      });
      if (fields) addComponent(tx, session.components.registry, [handle], fields.type);
      equip?.(tx, session.components.registry, handle);
    }
  });
  return path;
}
