import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import type { Problem } from '../../../core/base/problem';
import type { Vec2 } from '../../../core/math';
import type { PlayState } from '../../../core/protocol/features/play';
import { attempt, navigation, notify, on, useDocuments, useProject } from '../../shell/app';

/** Slow motion divides time by each of these in turn. */
const SLOWDOWNS = [1, 2, 4, 10];
const KEPT_LOG_LINES = 200;

/** The game that is being played, if any. */
export const usePlay = defineStore('play', () => {
  const documents = useDocuments();
  const state = ref<PlayState>('stopped');
  const playing = computed(() => state.value !== 'stopped');
  const scene = ref('');
  const slowdown = ref(1);
  /** Waiting for a click in the viewport to say where the player starts. */
  const choosingStart = ref(false);
  const firstError = shallowRef<Problem>();
  let stopAsked = false;
  const log = shallowRef<readonly string[]>([]);

  on('play.state', (event) => {
    state.value = event.state;
    const failure = firstError.value;
    if (event.state === 'stopped' && failure && !stopAsked)
      notify(`The game stopped. ${failure.message}`, 'error');
  });
  on('play.scene', ({ path }) => useProject().index.has(path) && (scene.value = path));
  on('play.log', ({ text }) => (log.value = [...log.value.slice(1 - KEPT_LOG_LINES), text]));
  on('problems.changed', ({ source, problems }) => {
    if (source === 'play') firstError.value = problems.find(({ severity }) => severity === 'error');
  });

  async function start(startAt?: Vec2): Promise<void> {
    const { active } = documents;
    if (!active) return;
    choosingStart.value = stopAsked = false;
    firstError.value = undefined;
    log.value = [];
    scene.value = active.path;
    navigation.showPanel.emit('viewport');
    await attempt('play.start', { document: active.id, startAt, timeScale: [1, slowdown.value] });
  }

  async function stop(): Promise<void> {
    stopAsked = true;
    await attempt('play.stop', {});
  }

  async function togglePause(): Promise<void> {
    await attempt('play.control', { control: state.value === 'paused' ? 'resume' : 'pause' });
  }

  async function step(): Promise<void> {
    await attempt('play.control', { control: 'step' });
  }

  async function slowDown(): Promise<void> {
    slowdown.value = SLOWDOWNS[(SLOWDOWNS.indexOf(slowdown.value) + 1) % SLOWDOWNS.length];
    await attempt('play.control', { control: { timeScale: [1, slowdown.value] } });
  }

  return {
    state,
    playing,
    scene,
    slowdown,
    choosingStart,
    firstError,
    log,
    start,
    stop,
    togglePause,
    step,
    slowDown,
  };
});
