import type { Bridge } from '../../../core/protocol/wire';
import { attempt, connect } from './client';
import { addFeature, type Feature } from './contributions';
import { useDocuments } from './stores/documents';
import { useProblems } from './stores/problems';
import { useProject } from './stores/project';
import { useSelection } from './stores/selection';

/** Sets up every feature and asks the main process for its state. Pinia must be active. */
export function startEditor(bridge: Bridge): void {
  connect(bridge);
  // Made first, so that they hear each event before any feature does.
  for (const useStore of [useProject, useDocuments, useSelection, useProblems]) useStore();
  const setups = import.meta.glob<() => Feature>(['../../features/*/feature.ts', '../*/feature.ts'], {
    eager: true,
    import: 'default',
  });
  for (const setup of Object.values(setups)) addFeature(setup());
  void attempt('shell.attach', {});
}
