import { app, Menu } from 'electron';
import type { Editor } from './editor';
import { listExamples } from './examples';
import { menuTemplate, type Row } from './menu-template';

/** The native menu, made from the window's table of actions. */
export class NativeMenu {
  private rows: readonly Row[] = [];
  private shape = '';

  constructor(private readonly editor: Editor) {
    editor.router.handle('shell.setMenu', ({ items }) => this.update(items));
    editor.projectOpened.on(() => setImmediate(() => this.rebuild()));
    editor.cameToFront.on(() => this.rebuild());
  }

  private rebuild(): void {
    this.shape = '';
    if (this.rows.length > 0) this.update(this.rows);
  }

  /** Most updates only enable or tick items, which needs no new menu and leaves an open one open. */
  private update(rows: readonly Row[]): void {
    this.rows = rows;
    if (!this.editor.inFront) return;
    const shape = JSON.stringify(
      rows.map((row) => ({ ...row, enabled: true, checked: row.checked === undefined })),
    );
    if (shape !== this.shape) this.build();
    this.shape = shape;
    const menu = Menu.getApplicationMenu();
    for (const { id, enabled, checked = false } of rows) {
      const item = menu?.getMenuItemById(id);
      if (item && (item.enabled !== enabled || item.checked !== checked))
        Object.assign(item, { enabled, checked });
    }
  }

  private build(): void {
    const template = menuTemplate([...this.rows, ...this.projectRows()], {
      platform: process.platform,
      choose: ({ id, run }, byKey) =>
        run ? void this.editor.guard(run) : this.editor.emit('shell.menuAction', { id, byKey }),
      showAbout: () => app.showAboutPanel(),
    });
    Menu.setApplicationMenu(Menu.buildFromTemplate(template));
  }

  private projectRows(): Row[] {
    const { router, state } = this.editor;
    const row = { menu: 'File', enabled: true };
    const recent = state.recentProjects.map((path): Row => {
      const run = (): unknown => router.call('shell.openRecent', { path });
      return { ...row, id: `recent:${path}`, label: path, submenu: 'Open Recent', order: 230, run };
    });
    const examples = listExamples().map(({ id, name }): Row => {
      const run = (): unknown => router.call('shell.openExample', { id });
      return { ...row, id: `example:${id}`, label: name, submenu: 'Open Example', order: 240, run };
    });
    return [...recent, ...examples];
  }
}
