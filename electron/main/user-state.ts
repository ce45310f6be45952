import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rectangle } from 'electron';
import type { ImageNoteStore } from '../../core/session/assets/grown-images';
import { writeFileAtomically } from '../project/atomic-write';
import { isFolder } from '../project/locate';

const MOST_RECENT = 12;

export interface WindowPlace {
  readonly bounds: Rectangle;
  readonly maximized: boolean;
}

export interface Tabs {
  readonly open: readonly string[];
  readonly active?: string;
}

const strings = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];

/**
 * What Kiln remembers for this user, as small files in the user's data folder. Each is read when it is
 * needed, since another window may have changed it; one that is damaged counts as empty.
 */
export class UserState {
  constructor(readonly folder: string) {}

  /** Folders, the latest first. */
  get recentProjects(): string[] {
    return strings(this.read(this.folder, 'recent').projects).filter(isFolder);
  }

  set recentProjects(projects: readonly string[]) {
    this.write(this.folder, 'recent', { projects: [...new Set(projects)].slice(0, MOST_RECENT) });
  }

  get window(): WindowPlace | undefined {
    const place = this.read(this.folder, 'window') as Partial<WindowPlace>;
    const { x, y, width, height } = place.bounds ?? {};
    return [x, y, width, height].every(Number.isInteger) ? (place as WindowPlace) : undefined;
  }

  set window(place: WindowPlace) {
    this.write(this.folder, 'window', place);
  }

  /** The program that this user edits scripts in. */
  get ownEditor(): string | undefined {
    return strings([this.read(this.folder, 'editor').program])[0];
  }

  set ownEditor(program: string) {
    this.write(this.folder, 'editor', { program });
  }

  /** Where everything about one project is kept. */
  projectFolder(root: string): string {
    return join(this.folder, 'projects', createHash('sha256').update(root).digest('hex').slice(0, 16));
  }

  tabsOf(root: string): Tabs {
    const { open, active } = this.read(this.projectFolder(root), 'tabs');
    return { open: strings(open), active: strings([active])[0] };
  }

  rememberTabs(root: string, tabs: Tabs): void {
    this.write(this.projectFolder(root), 'tabs', tabs);
  }

  /** The folders outside a project that this user has picked for its exports. */
  exportFoldersOf(root: string): string[] {
    return strings(this.read(this.projectFolder(root), 'exports').folders);
  }

  allowExportFolder(root: string, folder: string): void {
    const folders = [...new Set([...this.exportFoldersOf(root), folder])];
    this.write(this.projectFolder(root), 'exports', { folders });
  }

  imageNotesOf(root: string): ImageNoteStore {
    const folder = this.projectFolder(root);
    return { read: () => this.read(folder, 'images'), write: (notes) => this.write(folder, 'images', notes) };
  }

  private read(folder: string, name: string): Record<string, unknown> {
    try {
      return { ...(JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8')) as object) };
    } catch {
      return {};
    }
  }

  private write(folder: string, name: string, value: object): void {
    try {
      writeFileAtomically(join(folder, `${name}.json`), JSON.stringify(value, null, 2));
    } catch (error) {
      console.warn((error as Error).message);
    }
  }
}
