import { KilnError } from '../../base/problem';
import { freeComponentKey, kilnScript } from '../../components';
import { encodeText } from '../../json/text';
import { declaredProperties } from '../../play/scripts/properties';
import { normalisePath } from '../../project';
import type { ArgsOf } from '../../protocol/table';
import { Scripts } from '../scripts/scripts';
import type { Session } from '../session';

const TEMPLATE = `import { defineScript } from "kiln";

export default defineScript({
  // These show in the inspector.
  properties: { speed: 4 },

  // Runs 60 times a second. Press F5 to try it.
  update({ self, input, dt, properties }) {
    const [x, y] = self.transform.position;
    const step = properties.speed * dt;
    self.transform.position = [
      x + input.axis("ArrowLeft", "ArrowRight") * step,
      y + input.axis("ArrowDown", "ArrowUp") * step,
    ];
  },

  // Needs a collider on both entities, and a rigid body on one.
  collisionStart({ self }, other) {
    console.log(\`\${self.name} touched \${other.name}\`);
  },
});
`;

export function installPlay(session: Session): void {
  session.handle('play.properties', ({ path }) =>
    declaredProperties(path, session.use(Scripts).text(path) ?? ''),
  );
  session.handle('play.newScript', (args) => newScript(session, args));
}

function newScript(session: Session, { document: id, entities, name }: ArgsOf<'play.newScript'>): string {
  const path = normalisePath(`scripts/${name.replace(/\.ts$/i, '')}.ts`);
  if (!path?.startsWith('scripts/') || /[<>:"|?*]/.test(name))
    throw new KilnError('bad-name', `"${name}" cannot be the name of a file.`);
  if (session.index.resolve(path, '')) throw new KilnError('file-exists', `"${path}" exists already.`);
  const document = session.document(id);
  const handles = entities.map((entity) => document.world.require(entity));

  session.writeFiles([{ path, content: [encodeText(TEMPLATE)] }]);
  const source = session.index.referenceTo(path, document.path);
  document.edit({ label: 'Add script' }, (tx) => {
    for (const handle of handles) {
      const { components } = tx.world.get(handle);
      const vacant = kilnScript.of(components)?.source === '';
      tx.setComponent(handle, vacant ? kilnScript.type : freeComponentKey(kilnScript.type, components), {
        source,
      });
    }
  });
  return path;
}
