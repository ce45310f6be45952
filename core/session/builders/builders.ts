import { KilnError } from '../../base/problem';
import { InputReader, type BuildContext, type Sandbox } from '../../build';
import type { ProjectComponents } from '../components/project-components';
import type { FileBatch } from '../hooks';
import type { OpenDocument } from '../open-document';
import type { Project } from '../../content';
import type { Scripts } from '../scripts/scripts';
import type { Workspace } from '../workspace';
import { LiveBuilds } from './live-builds';
import { withProgress } from './progress';

const SAVE_PATIENCE_MS = 300;

const NO_SANDBOX: Sandbox = {
  run: () => Promise.reject(new KilnError('no-sandbox', 'Builders cannot run here: there is no sandbox.')),
  warm: () => undefined,
  dispose: () => undefined,
};

/** The builders of all open documents. */
export class Builders {
  private isPaused = false;
  private readonly builds = new Map<OpenDocument, LiveBuilds>();

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
    private readonly components: ProjectComponents,
    private readonly scripts: Scripts,
    private readonly sandbox = NO_SANDBOX,
  ) {
    const { hooks } = workspace;
    hooks.opened.on((document) => {
      // Reading the scripts can wait until the scene is on screen.
      if (!this.of(document).targets.isEmpty && workspace.attached)
        setTimeout(() => workspace.guard(() => this.introduce(document)), 0);
    });
    hooks.closed.on((document) => {
      this.builds.get(document)?.abandon();
      this.builds.delete(document);
      workspace.setProblems(`builders:${document.id}`, []);
    });
    hooks.activated.on((document) => this.of(document).resume());
    hooks.changed.on((document, changes, cause) => this.of(document).documentChanged(changes, cause));
    hooks.attached.on(() => workspace.emit('builders.paused', { paused: this.isPaused }));
    hooks.settled.on(() => this.each(({ document }) => this.introduce(document)));
    hooks.disposed.on(() => {
      this.each((builds) => builds.abandon());
      this.builds.clear();
    });
    scripts.changed.on((change) => this.each((builds) => builds.scriptChanged(change)));
    components.changed.on(() => this.each((builds) => builds.componentsChanged()));
  }

  set paused(paused: boolean) {
    this.isPaused = paused;
    this.workspace.emit('builders.paused', { paused });
    for (const builds of this.builds.values()) {
      if (paused) builds.stop();
      else builds.resume();
    }
  }

  of(document: OpenDocument): LiveBuilds {
    let builds = this.builds.get(document);
    if (!builds) {
      builds = new LiveBuilds(
        this.workspace,
        this.scripts,
        document,
        this.contextFor(document),
        () => this.isPaused,
      );
      this.builds.set(document, builds);
    }
    return builds;
  }

  /** Resolves once every rebuild that is running or about to has landed or failed. */
  async settled(): Promise<void> {
    for (const builds of this.builds.values()) await builds.settled();
  }

  /** What is being built belongs with the script that is about to be saved, but is not worth a noticeable wait. */
  async beforeSave(): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    await Promise.race([
      this.settled(),
      new Promise<void>((resolve) => (timer = setTimeout(resolve, SAVE_PATIENCE_MS))),
    ]);
    clearTimeout(timer);
  }

  filesChanged({ paths, own, mergeKey }: FileBatch): void {
    this.each((builds) => builds.filesChanged(paths, own, mergeKey));
  }

  private each(work: (builds: LiveBuilds) => void): void {
    for (const builds of this.builds.values()) if (!builds.targets.isEmpty) work(builds);
  }

  private introduce(document: OpenDocument): void {
    const builds = this.builds.get(document);
    builds?.publish();
    if (builds && this.workspace.attached) this.sandbox.warm();
  }

  /** For the builders of the scene or prefab at `document.path`. */
  contextFor(document: { readonly path: string; readonly id?: number }): () => BuildContext {
    const { workspace } = this;
    const resolve = (source: string): string | undefined =>
      workspace.index.resolve(source, document.path)?.path;
    const inputs = new InputReader(this.scripts.compiler, resolve);
    return () => ({
      inputs,
      sandbox: document.id === undefined ? this.sandbox : withProgress(this.sandbox, workspace, document.id),
      prefabs: this.project.prefabs.libraryFor(document.path),
      registry: this.components.registry,
      inTurns: (steps) => workspace.jobs.unseen(steps),
      sheetOf: (texture) => this.project.sheetOfTexture(texture, document.path),
    });
  }
}
