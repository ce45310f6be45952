import { z } from 'zod';
import { event, projectPath, request } from '../define';

const menuItem = z.object({
  id: z.string(),
  label: z.string(),
  menu: z.string(),
  submenu: z.string().optional(),
  order: z.number().optional(),
  shortcut: z.string().optional(),
  enabled: z.boolean(),
  checked: z.boolean().optional(),
});

export type MenuRow = z.infer<typeof menuItem>;

export interface Welcome {
  readonly recent: readonly { readonly path: string; readonly name: string }[];
  readonly examples: readonly { readonly id: string; readonly name: string; readonly description: string }[];
}

// A path outside the project never comes from the window: it is picked in a native dialog, or is a recent one.
export const requests = {
  /** The window is listening: send it the project, the documents and the problems as they stand. */
  'shell.attach': request({}),
  'shell.setMenu': request({ items: z.array(menuItem).readonly() }),
  /** Acts on the text field that has the focus. */
  'shell.editText': request({ command: z.enum(['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll']) }),
  'shell.welcome': request({}).returns<Welcome>(),
  'shell.newProject': request({}),
  'shell.openFolder': request({}),
  'shell.openFile': request({}),
  'shell.openRecent': request({ path: z.string() }),
  'shell.openExample': request({ id: z.string() }),
  'shell.closeProject': request({}),
  /** Asks where to put an open document or an edited script. False if the user cancels. */
  'shell.saveAs': request({ path: projectPath }).returns<boolean>(),
  /** Shows a file, or with '' the project's folder, in the system's file manager. */
  'shell.reveal': request({ path: z.string() }),
  /** Answers `shell.leaving`. Whatever is still unsaved when `proceed` is set is discarded. */
  'shell.leave': request({ proceed: z.boolean() }),
  'shell.inRepository': request({}).returns<boolean>(),
  /** Does what `kiln git-setup` does. */
  'shell.setUpGit': request({}),
  'shell.quit': request({}),
  'shell.setScale': request({ scale: z.number().min(0.5).max(2) }),
  /** The program that the user edits scripts in. `choose` asks for it first. */
  'shell.ownEditor': request({ choose: z.boolean() }).returns<string | undefined>(),
  /** Asks for the program if there is none yet. */
  'shell.openInOwnEditor': request({ path: projectPath }),
};

export const events = {
  /** `byKey` if the item's accelerator chose it, which happens only on macOS. */
  'shell.menuAction': event<{ readonly id: string; readonly byKey?: boolean }>(),
  /** The project is about to close with unsaved work in it. */
  'shell.leaving': event(),
};
