# Run through `npm run package`, which stages the app in dist/app and supplies the Electron runtime.
appId: dev.kiln.editor
productName: Kiln
artifactName: kiln-${version}-${os}-${arch}.${ext}
icon: resources/icons/icon.png
directories:
  app: dist/app
  output: dist
  buildResources: resources/icons
# The command line and the sandbox's worker run as plain Node, from plain files.
asar: false
publish: null
electronLanguages: [en-US, en]
fileAssociations:
  - { ext: scene, name: Kiln scene, mimeType: application/x-kiln-scene }
  - { ext: prefab, name: Kiln prefab, mimeType: application/x-kiln-prefab }
  - { ext: worldmap, name: Kiln world map, mimeType: application/x-kiln-worldmap }
linux:
  executableName: kiln-editor
  category: Development
  target: [AppImage]
  extraFiles:
    - { from: resources/bin/kiln, to: kiln }
win:
  target: [nsis]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
mac:
  category: public.app-category.developer-tools
  target: [dmg]
