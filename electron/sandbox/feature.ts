import { Builders } from '../../core/session/builders';
import type { Editor } from '../main/editor';
import { createSandbox } from '.';

export default function installSandbox(editor: Editor): void {
  editor.projectOpened.on(({ session }) => {
    session.use(Builders).sandbox = createSandbox();
  });
}
