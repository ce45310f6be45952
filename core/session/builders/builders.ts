import { KilnError } from '../../base/problem';
import { InputReader, noteHandEdits, type BuildContext, type Sandbox } from '../../build';
import { ProjectComponents } from '../components';
import type { OpenDocument } from '../open-document';
import { libraryFor } from '../prefabs/library';
import { Scripts } from '../scripts';
import type { Session } from '../session';
import { LiveBuilds } from './live-builds';

const NO_SANDBOX: Sandbox = {
  run: () => Promise.reject(new KilnError('no-sandbox', 'Builders cannot run here: there is no sandbox.')),
  warm: () => undefined,
  dispose: () => undefined,
};

/** The builders of all open documents. */
export class Builders {
  /** The host sets this. The session disposes of it. */
  sandbox = NO_SANDBOX;
  private isPaused = false;
  private readonly builds = new Map<OpenDocument, LiveBuilds>();

  constructor(private readonly session: Session) {
    const { hooks } = session;
    const each = (work: (builds: LiveBuilds) => void): void => {
      for (const builds of this.builds.values()) if (builds.targets.ids.length > 0) work(builds);
    };
    hooks.opened.on((document) => {
      // Reading the scripts can wait until the scene is on screen.
      if (this.of(document).targets.ids.length > 0)
        setTimeout(() => session.guard(() => this.introduce(document)), 0);
    });
    hooks.closed.on((document) => {
      this.builds.get(document)?.abandon();
      this.builds.delete(document);
      session.setProblems(`builders:${document.id}`, []);
    });
    hooks.activated.on((document) => this.of(document).resume());
    hooks.beforeCommit.on((_, tx) => noteHandEdits(tx));
    hooks.changed.on((document, changes, cause) => this.of(document).documentChanged(changes, cause));
    hooks.beforeSave.on((document) => this.of(document).targets.writeVerifiedStamps());
    hooks.filesChanged.on(({ paths, own, mergeKey }) =>
      each((builds) => builds.filesChanged(paths, own, mergeKey)),
    );
    hooks.attached.on(() => {
      session.emit('builders.paused', { paused: this.isPaused });
      each(({ document }) => this.introduce(document));
    });
    hooks.disposed.on(() => {
      each((builds) => builds.abandon());
      this.builds.clear();
      this.sandbox.dispose();
    });
    session.use(Scripts).changed.on((change) => each((builds) => builds.scriptChanged(change)));
    session.use(ProjectComponents).changed.on(() => each((builds) => builds.componentsChanged()));
  }

  set paused(paused: boolean) {
    this.isPaused = paused;
    this.session.emit('builders.paused', { paused });
    for (const builds of this.builds.values()) {
      if (paused) builds.stop();
      else builds.resume();
    }
  }

  of(document: OpenDocument): LiveBuilds {
    let builds = this.builds.get(document);
    if (!builds) {
      builds = new LiveBuilds(this.session, document, this.contextFor(document), () => this.isPaused);
      this.builds.set(document, builds);
    }
    return builds;
  }

  /** Resolves once every rebuild that is running or about to has landed or failed. */
  async settled(): Promise<void> {
    for (const builds of this.builds.values()) await builds.settled();
  }

  private introduce(document: OpenDocument): void {
    const builds = this.builds.get(document);
    builds?.publish();
    if (builds && this.session.attached) this.sandbox.warm();
  }

  private contextFor(document: OpenDocument): () => BuildContext {
    const { session } = this;
    const resolve = (source: string): string | undefined =>
      session.index.resolve(source, document.path)?.path;
    const inputs = new InputReader(session.use(Scripts).compiler, resolve);
    return () => ({
      inputs,
      sandbox: this.sandbox,
      prefabs: libraryFor(session, document.path),
      registry: session.use(ProjectComponents).registry,
    });
  }
}
