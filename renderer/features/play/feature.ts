import { FileCode2, MapPin, Pause, Play, Snail, StepForward } from 'lucide-vue-next';
import { kilnScript } from '../../../core/components';
import type { ScriptTemplateName } from '../../../core/protocol/features/play';
import {
  defineFeature,
  navigation,
  on,
  request,
  runAction,
  useDocuments,
  useSelection,
  useViewport,
  type Action,
} from '../../shell/app';
import { openDialog } from '../../kit';
import { settings } from '../../shell/tools/settings';
import { cameraBehaviorGizmo, cameraGizmo } from './camera-gizmo';
import { colliderGizmos } from './collider-gizmo';
import GameCover from './GameCover.vue';
import NewScriptDialog from './NewScriptDialog.vue';
import PlayToolbar from './PlayToolbar.vue';
import ScriptEditor from './ScriptEditor.vue';
import StartPicker from './StartPicker.vue';
import { usePlay } from './store';

export default defineFeature(() => {
  const documents = useDocuments();
  const selection = useSelection();
  const viewport = useViewport();
  const play = usePlay();

  const hasDocument = (): boolean => documents.editable;
  const responsive = (): boolean => play.state === 'running' || play.state === 'paused';

  async function newScript(): Promise<void> {
    const [document, entities] = [documents.active!.id, selection.ids];
    const choice = await openDialog<{ name: string; template: ScriptTemplateName }>(NewScriptDialog);
    if (choice)
      navigation.showCode.emit({ path: await request('play.newScript', { document, entities, ...choice }) });
  }

  const playActions: Action[] = [
    {
      id: 'play.toggle',
      label: 'Play or Stop',
      icon: Play,
      shortcuts: ['F5'],
      order: 100,
      enabled: () => play.playing || hasDocument(),
      run: () => (play.playing ? play.stop() : play.start()),
    },
    {
      id: 'play.fromCursor',
      label: 'Play from Cursor',
      icon: MapPin,
      shortcuts: ['Shift+F5'],
      order: 110,
      enabled: () => !play.playing && hasDocument(),
      run: () => play.start(viewport.cursor ?? viewport.centre),
    },
    {
      id: 'play.pause',
      label: 'Pause',
      icon: Pause,
      shortcuts: ['F6'],
      order: 200,
      enabled: responsive,
      checked: () => play.state === 'paused',
      run: play.togglePause,
    },
    {
      id: 'play.step',
      label: 'Step',
      icon: StepForward,
      shortcuts: ['F7'],
      order: 210,
      enabled: responsive,
      run: play.step,
    },
    {
      id: 'play.slowMotion',
      label: 'Slow Motion',
      icon: Snail,
      shortcuts: ['F8'],
      order: 220,
      checked: () => play.slowdown > 1,
      run: play.slowDown,
    },
  ];

  on('play.shortcut', ({ key }) => {
    const action = playActions.find(({ shortcuts }) => shortcuts?.includes(key));
    if (action) void runAction(action.id);
  });

  return {
    actions: [
      ...playActions.map((action): Action => ({ ...action, menu: 'Play', whileTyping: true })),
      {
        id: 'entity.newScript',
        label: 'New Script…',
        icon: FileCode2,
        menu: 'Entity',
        contextMenus: ['entity'],
        order: 700,
        enabled: hasDocument,
        run: newScript,
      },
      {
        id: 'view.colliders',
        label: 'Show All Colliders',
        menu: 'View',
        order: 390,
        checked: () => settings.colliders,
        run: () => (settings.colliders = !settings.colliders),
      },
    ],
    toolbar: [PlayToolbar],
    banners: [StartPicker],
    dialogs: [GameCover],
    componentEditors: [{ type: kilnScript.type, placement: 'replace', component: ScriptEditor }],
    gizmos: [...colliderGizmos(() => settings.colliders), cameraGizmo, cameraBehaviorGizmo],
  };
});
