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
import { installRules } from './rules';
import { installRooms } from './rooms';
import { installScripts } from './scripts';
import { installTiles } from './tiles';
import { Session, type Hosts } from './session';

/** Each handles its part of the protocol. Their order does not matter. */
const FEATURES = [
  installDocuments,
  installComponents,
  installFiles,
  installScripts,
  installPrefabs,
  installBuilders,
  installEdit,
  installTiles,
  installRules,
  installAssets,
  installMerge,
  installPlay,
  installImport,
  installRooms,
];

/** Opens a project with every feature. */
export function createSession(files: ProjectFiles, hosts: Hosts = {}): Session {
  const session = new Session(files, hosts);
  for (const install of FEATURES) install(session);
  return session;
}

export type { FileBatch } from './hooks';
export type { ChangeCause, EditOptions, EditOrigin, OpenDocument } from './open-document';
export type { Hosts, Session } from './session';
