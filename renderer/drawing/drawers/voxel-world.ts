import { voxelWorld } from '../../../core/components';
import { getPath, type Json } from '../../../core/json/value';
import { inverseTransformPoint, type Vec3 } from '../../../core/math';
import { blockTable, SECTION, Voxels, type TileSet, type VoxelWorld } from '../../../core/voxel';
import { disposeSolids, type Solid } from '../model/solid';
import type { DrawContext } from './context';
import { allFaces, faceFrame } from './tile-volume';
import { VoxelMesher } from './voxel-mesher';

/** Sections are built for this long each frame, so a wide world fills in without a stall. */
const BUILD_MILLISECONDS = 20;

interface Section {
  /** Which of its sides lie on the edge of what is drawn. */
  readonly edges: number;
  readonly solids: readonly Solid[];
  stale: boolean;
}

/** The sections of a voxel world that have been built. */
class Sections {
  private built = new Map<string, Section>();
  private edits: VoxelWorld['edits'];

  constructor(
    readonly mesher: VoxelMesher,
    private readonly world: VoxelWorld,
  ) {
    this.edits = world.edits;
  }

  setEdits(edits: VoxelWorld['edits']): void {
    if (edits === this.edits) return;
    this.edits = edits;
    for (const at of this.mesher.voxels.setEdits(edits)) {
      // A block shades and hides its neighbours, which may lie in the next section.
      for (let corner = 0; corner < 8; corner++) {
        const [x, y, z] = at.map((value, axis) =>
          Math.floor((value + ((corner >> axis) & 1) * 2 - 1) / SECTION),
        );
        const section = this.built.get([x, this.world.view === 'map' ? 0 : y, z].join());
        if (section) section.stale = true;
      }
    }
  }

  /** Builds what is missing, nearest first, as far as the time allows. */
  around(focus: Vec3, reach: Vec3): { solids: Solid[]; finished: boolean } {
    const steps = (axis: number): number[] =>
      Array.from({ length: reach[axis] * 2 + 1 }, (_, at) => at - reach[axis]);
    const offsets = steps(0).flatMap((x) => steps(1).flatMap((y) => steps(2).map((z): Vec3 => [x, y, z])));
    offsets.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    const deadline = performance.now() + BUILD_MILLISECONDS;
    const wanted = new Map<string, Section>();
    let finished = true;
    for (const [x, y, z] of offsets) {
      const at: Vec3 = [focus[0] + x, focus[1] + y, focus[2] + z];
      const onEdge = [
        y === reach[1],
        y === -reach[1],
        z === -reach[2],
        z === reach[2],
        x === reach[0],
        x === -reach[0],
      ];
      const edges = onEdge.reduce((bits, on, side) => bits | (Number(on) << side), 0);
      let section = this.built.get(at.join());
      if (!section || section.stale || section.edges !== edges) {
        if (performance.now() > deadline) finished = false;
        else section = { edges, solids: this.mesher.section(at, edges), stale: false };
      }
      if (section) wanted.set(at.join(), section);
    }
    for (const [key, section] of this.built) if (wanted.get(key) !== section) disposeSolids(section.solids);
    this.built = wanted;
    return { solids: [...wanted.values()].flatMap(({ solids }) => solids), finished };
  }

  dispose(): void {
    for (const { solids } of this.built.values()) disposeSolids(solids);
  }
}

export function drawVoxelWorld(payload: Json, context: DrawContext): void {
  const world = voxelWorld.read(payload);
  const tileSet = world.blocks ? context.tileSet(world.blocks) : undefined;
  if (world.blocks && !tileSet) return;
  const look = ['generator', 'materials', 'view', 'variant_seed', 'map_flood', 'map_cliffs'];
  const sections = context.keep(
    'sections',
    [tileSet, JSON.stringify(look.map((field) => getPath(payload, [field])))],
    () => new Sections(mesherFor(world, tileSet, context), world),
    (kept) => kept.dispose(),
  );
  sections.setEdits(world.edits);

  const flat = world.view === 'map';
  const radius = (sections: number): number => Math.min(Math.max(sections, 0), 8);
  const reach: Vec3 = [
    radius(world.render_radius),
    flat ? 0 : radius(world.vertical_radius),
    radius(world.render_radius),
  ];
  const [x, y, z] =
    world.follow_camera && context.mode === 'play' ? cameraSection(world, context) : world.focus;
  const { solids, finished } = sections.around([x, flat ? 0 : y, z], reach);
  if (!finished) {
    context.unfinished = true;
    context.wakeAt(-Infinity);
  }
  context.add({ kind: 'solid', layer: world.layer, solids });

  for (const block of sections.mesher.unknown) {
    context.report({
      code: 'missing-tile',
      message: `The voxel world has no block ${JSON.stringify(block)}.`,
    });
  }
  if (flat && (world.soft_edges || world.map_water !== null || Object.keys(world.normal_maps).length > 0)) {
    context.unsupported("a voxel map's soft_edges, map_water or normal_maps");
  }
}

function mesherFor(world: VoxelWorld, tileSet: TileSet | undefined, context: DrawContext): VoxelMesher {
  const blocks = blockTable(world, tileSet);
  const frames = new Map(allFaces(blocks.values()).map((face) => [face, faceFrame(face, context)]));
  return new VoxelMesher(world, new Voxels(world, (name) => blocks.has(name)), blocks, frames);
}

/** The height stays that of the focus, or a camera above the land would see none of it. */
function cameraSection(world: VoxelWorld, context: DrawContext): Vec3 {
  context.wakeAt(-Infinity);
  const [x, y, z] = inverseTransformPoint(context.pose, context.eye);
  return [Math.floor(x / SECTION), world.focus[1], Math.floor((world.view === 'map' ? -y : z) / SECTION)];
}
