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
# Two stay on: the command line needs runAsNode, and Playwright the inspect arguments.
electronFuses:
  runAsNode: true
  enableNodeCliInspectArguments: true
  enableNodeOptionsEnvironmentVariable: false
  grantFileProtocolExtraPrivileges: false
# Unity has .prefab too, so Kiln does not claim it.
fileAssociations:
  - { ext: scene, name: Kiln scene, mimeType: application/x-kiln-scene }
  - { ext: worldmap, name: Kiln world map, mimeType: application/x-kiln-worldmap }
linux:
  executableName: kiln-editor
  category: Development
  target: [AppImage]
  extraFiles:
    - { from: resources/bin/kiln, to: kiln }
win:
  target: [nsis]
  # In a folder of its own, or `kiln` would find Kiln.exe first.
  extraFiles:
    - { from: resources/bin/windows, to: bin }
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
mac:
  category: public.app-category.developer-tools
  target: [dmg]
  # Ad hoc: Apple silicon runs nothing unsigned. The hardened runtime would refuse libraries signed that way.
  identity: '-'
  hardenedRuntime: false
  extraResources:
    - { from: resources/bin/macos, to: bin }
