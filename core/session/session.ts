/**
 * One open project. It knows nothing of Electron: the window, the command line and tests all drive this.
 *
 * A session is a `Workspace` and its services. Each service is made once, here, and is given the workspace and the
 * services above it in the list, so it cannot reach one below. Request handlers hold no state and take the whole session.
 */
import { finish, type Steps } from '../base/steps';
import { noteHandEdits, type Sandbox } from '../build';
import { Project } from '../content';
import type { Transaction } from '../history';
import type { FileWrite, ProjectFiles } from '../project';
import { GrownImages } from './assets/grown-images';
import { OldNames } from './assets/old-names';
import { usesByTarget } from './assets/uses';
import { Builders } from './builders/builders';
import { PayloadProblems } from './components/payload-problems';
import { ProjectComponents } from './components/project-components';
import type { BackupStore } from './files/backup';
import { DocumentFiles } from './files/document-files';
import { Recovery } from './files/recovery';
import { checkWrites } from './files/save';
import type { FileBatch } from './hooks';
import type { CheckedImport, ImportOrder } from './import/plan';
import type { Errand, Pace } from './jobs';
import { Merges } from './merge/merges';
import type { OpenDocument } from './open-document';
import { guardHandEdit } from './prefabs/guards';
import { PrefabReloads } from './prefabs/reloads';
import { guardRooms } from './rooms/guard';
import { MovedEntities } from './rooms/moved-entities';
import { ProjectSearch } from './rooms/project-search';
import { UndoneRooms } from './rooms/undone-rooms';
import { WorldMaps } from './rooms/world-maps';
import { Scripts } from './scripts/scripts';
import { Workspace } from './workspace';

/** What the program around a session lends it. */
export interface Hosts {
  /** Without one, no builder runs. */
  readonly sandbox?: Sandbox;
  /** Without one, nothing is backed up. */
  readonly backups?: BackupStore;
  /** Without one, long work runs in one go. */
  readonly pace?: Pace;
  /** Converts maps in another process. Without one, only those in the project can be imported. */
  readonly importer?: (order: ImportOrder) => Errand<CheckedImport>;
}

export class Session extends Workspace {
  readonly project = new Project(this.files, this.index);
  readonly prefabs = this.project.prefabs;
  readonly components = new ProjectComponents(this, this.project);
  readonly scripts = new Scripts(this);
  readonly documentFiles = new DocumentFiles(this, this.prefabs);
  readonly reloads = new PrefabReloads(this, this.project);
  readonly checks = new PayloadProblems(this, this.project);
  readonly oldNames = new OldNames(this, this.project);
  readonly merges = new Merges(this);
  readonly worldMaps = new WorldMaps(this, this.project);
  readonly undoneRooms: UndoneRooms = new UndoneRooms(this, () => finish(usesByTarget(this)));
  readonly movedEntities = new MovedEntities(this, this.project);
  readonly search = new ProjectSearch(this, this.project);
  readonly grownImages = new GrownImages(this, this.project);
  readonly builders: Builders;
  readonly recovery: Recovery;
  readonly importer: Hosts['importer'];

  constructor(files: ProjectFiles, { sandbox, backups, pace, importer }: Hosts) {
    super(files, pace);
    this.importer = importer;
    this.builders = new Builders(this, this.project, this.components, this.scripts, sandbox);
    this.recovery = new Recovery(this, this.documentFiles, this.scripts, backups);
  }

  /** Prefabs come first, so that builders note the edit as it will stand. */
  *guardInSteps(document: OpenDocument, tx: Transaction): Steps {
    guardRooms(document, tx);
    guardHandEdit(this, document, tx);
    yield;
    this.movedEntities.note(document, tx);
    yield;
    noteHandEdits(tx);
    this.builders.of(document).targets.followRuleLayers(tx);
  }

  protected guardWrites(writes: readonly FileWrite[]): Steps {
    return checkWrites(this.project, writes);
  }

  /** What follows a change on disk, Kiln's own writes included. A document's share of it is one undo step. */
  protected followFiles(batch: FileBatch): void {
    // Invalidate, so that every later step reads the new files.
    this.project.invalidate(batch.paths);
    this.prefabs.learn(batch.writes ?? []);
    this.components.filesChanged();
    this.search.forget();
    this.scripts.filesChanged(batch);
    // Reload scenes, then the prefabs that they now place, then rebuild what either has outdated.
    this.documentFiles.follow(batch);
    this.reloads.filesChanged(batch);
    this.builders.filesChanged(batch);
    // Check the result.
    this.checks.filesChanged(batch);
    this.worldMaps.checkSoon();
    this.oldNames.inspectAgain();
    this.recovery.schedule();
    this.grownImages.filesChanged(batch);
  }
}
