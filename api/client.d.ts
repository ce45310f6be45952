/** What the plug-in `kiln/vite` makes of a scene. */
declare module '*.scene' {
  const asset: import('kiln/runtime').SceneAsset;
  export default asset;
}
