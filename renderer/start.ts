import { createPinia, disposePinia, setActivePinia, type Pinia } from 'pinia';
import { effectScope } from 'vue';
import type { Bridge } from '../core/protocol/wire';
import {
  attempt,
  connect,
  navigation,
  notices,
  setFeatures,
  useDocuments,
  useProblems,
  useProject,
  type Feature,
} from './shell/app';

export interface RunningEditor {
  readonly pinia: Pinia;
  /** Resolves once the main process has sent its state. */
  readonly attached: Promise<unknown>;
  stop(): void;
}

/** Sets up the stores and every feature. It needs no window, so tests start it too: one at a time. */
export function startEditor(bridge: Bridge): RunningEditor {
  const pinia = setActivePinia(createPinia());
  const disconnect = connect(bridge);
  const setups = import.meta.glob<() => Feature>(['./features/*/feature.ts', './shell/*/feature.ts'], {
    eager: true,
    import: 'default',
  });
  const scope = effectScope();
  scope.run(() => {
    // Made first, so that they hear each event before any feature does.
    for (const useStore of [useProject, useDocuments, useProblems]) useStore();
    setFeatures(Object.values(setups).map((setup) => setup()));
  });
  return {
    pinia,
    attached: attempt('shell.attach', {}),
    stop() {
      scope.stop();
      disposePinia(pinia);
      disconnect();
      for (const signal of [notices, ...Object.values(navigation)]) signal.clear();
    },
  };
}
