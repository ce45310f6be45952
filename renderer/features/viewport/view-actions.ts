import { Box, Grid2x2, Magnet, Maximize, Scan, Video, ZoomIn, ZoomOut } from 'lucide-vue-next';
import { useDocuments, useSelection, type Action } from '../../shell/app';
import { nudge } from './arrange';
import { DEFAULT_ORBIT } from '../../shell/tools/camera';
import { currentStage } from './current';
import { settings } from '../../shell/tools/settings';
import type { Stage } from './stage';

type Row = Omit<Action, 'run' | 'menu' | 'order'> & { run(stage: Stage): unknown };

const NUDGES = [
  ['Left', 0, -1],
  ['Right', 0, 1],
  ['Up', 1, 1],
  ['Down', 1, -1],
] as const;

export function viewActions(): Action[] {
  const selection = useSelection();
  const rows: Row[] = [
    {
      id: 'view.frame',
      label: 'Frame Selection',
      icon: Scan,
      shortcuts: ['F'],
      contextMenus: ['entity'],
      run: (stage) => stage.frame(selection.ids),
    },
    {
      id: 'view.frameAll',
      label: 'Frame All',
      icon: Maximize,
      shortcuts: ['Shift+F'],
      run: (stage) => stage.frame(),
    },
    {
      id: 'view.zoomIn',
      label: 'Zoom In',
      icon: ZoomIn,
      shortcuts: ['='],
      run: (stage) => stepZoom(stage, 1),
    },
    {
      id: 'view.zoomOut',
      label: 'Zoom Out',
      icon: ZoomOut,
      shortcuts: ['-'],
      run: (stage) => stepZoom(stage, -1),
    },
    {
      id: 'view.actualSize',
      label: 'Actual Pixels',
      shortcuts: ['0'],
      run: (stage) => stage.setCamera({ ...stage.camera, zoom: stage.actualSize }),
    },
    {
      id: 'view.grid',
      label: 'Show Grid',
      icon: Grid2x2,
      shortcuts: ['Shift+G'],
      checked: () => settings.grid,
      run: () => (settings.grid = !settings.grid),
    },
    {
      id: 'view.snap',
      label: 'Snap',
      icon: Magnet,
      shortcuts: ['Shift+S'],
      checked: () => settings.snap,
      run: () => (settings.snap = !settings.snap),
    },
    {
      id: 'view.3d',
      label: '3D View',
      icon: Box,
      shortcuts: ['3'],
      checked: () => currentStage.value?.camera.orbit !== undefined,
      run: (stage) =>
        stage.setCamera({ ...stage.camera, orbit: stage.camera.orbit ? undefined : DEFAULT_ORBIT }),
    },
    {
      id: 'view.camera',
      label: 'Look Through Camera',
      icon: Video,
      shortcuts: ['C'],
      enabled: () => currentStage.value?.hasCamera.value ?? false,
      checked: () => currentStage.value?.throughCamera.value ?? false,
      run: (stage) => (stage.throughCamera.value ? stage.setCamera(stage.camera) : stage.lookThroughCamera()),
    },
  ];
  const nudges = NUDGES.flatMap(([direction, axis, sign]) =>
    [false, true].map((far): Row => ({
      id: `view.nudge${direction}${far ? 'Far' : ''}`,
      label: `Nudge ${direction}${far ? ' by a Grid Cell' : ''}`,
      shortcuts: [`${far ? 'Shift+' : ''}${direction}`],
      enabled: () => selection.ids.length > 0,
      run: (stage) =>
        nudge(
          stage.shown!,
          axis,
          sign * (far ? settings.gridSize : settings.snap ? settings.snapStep : 1 / stage.actualSize),
        ),
    })),
  );
  return [
    ...rows.map((row, index): Action => ({ ...onStage(row), menu: 'View', order: 700 + index })),
    ...nudges.map(onStage),
  ];
}

function onStage(row: Row): Action {
  return {
    ...row,
    enabled: () =>
      useDocuments().active !== undefined && currentStage.value !== undefined && (row.enabled?.() ?? true),
    run: () => row.run(currentStage.value!),
  };
}

/** To the next whole magnification, at which every pixel of the art is the same size. */
function stepZoom(stage: Stage, direction: 1 | -1): void {
  const magnification = stage.camera.zoom / stage.actualSize;
  const steps = [...Array.from({ length: 18 }, (_, index) => 2 ** (index - 10)), 3, 6, 12].sort(
    (a, b) => (a - b) * direction,
  );
  const next = steps.find((step) => (step / magnification - 1) * direction > 0.01) ?? magnification;
  stage.setCamera({ ...stage.camera, zoom: next * stage.actualSize });
}
