// The components that expanding a prefab must understand: grids, and lists whose items have an identity. The build of
// `kiln/runtime` gives the registry these in place of all.
export {
  kilnTilemap,
  tags,
  tilemap,
  tilemapCollider,
  tileVolume,
  valueGrid,
  voxelWorld,
} from '../../core/components/definitions';
