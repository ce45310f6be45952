import type { ProjectFiles } from '../project';
import { installAssets } from './assets';
import { installBuilders } from './builders';
import { installComponents } from './components';
import { installDocuments } from './documents';
import { installEdit } from './edit';
import { installFiles } from './files';
import { installImport } from './import';
import { installMerge } from './merge';
import { installPlay } from './play';
import { installPrefabs } from './prefabs';
import { installPrefabFiles } from './prefabs/library';
import { installScripts } from './scripts';
import { installTiles } from './tiles';
import { Session } from './session';

/** Hooks are heard in this order: a scene reloads before its prefabs do, and they before its builders run. */
const FEATURES = [
  installPrefabFiles,
  installDocuments,
  installComponents,
  installFiles,
  installScripts,
  installPrefabs,
  installBuilders,
  installEdit,
  installTiles,
  installAssets,
  installMerge,
  installPlay,
  installImport,
];

/** Opens a project with every feature. What needs a host, such as the builder sandbox, is set on its service. */
export function createSession(files: ProjectFiles): Session {
  const session = new Session(files);
  for (const install of FEATURES) install(session);
  return session;
}

export type { FileBatch } from './hooks';
export type { ChangeCause, EditOptions, EditOrigin, OpenDocument } from './open-document';
export type { Session } from './session';
